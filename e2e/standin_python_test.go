//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// A pythonTrial is a spout of words, one bolt under test, and a judge that
// fails the word "bad". All three come from one script in standin_python.
type pythonTrial struct {
	script, spout, bolt, words string
	// saw has lines that the components must note, to show that the trial did what it is for.
	saw []string
}

const pythonTrialTopology = `
name: trial
spouts:
  words: {run: [python3, standin_python/%[1]s, %[2]s], outputs: [word]}
bolts:
  main:
    run: [python3, standin_python/%[1]s, %[3]s]
    inputs: [words]
    outputs: {default: [word], direct: [word], unread: [word]}
    tick: 100ms
  judge:
    run: [python3, standin_python/%[1]s, Judge]
    parallelism: 2
    inputs: [{from: main, fields: [word]}, {from: main, stream: direct, grouping: direct}]
`

func (c pythonTrial) project(t *testing.T) *project {
	p := newProject(t, fmt.Sprintf(pythonTrialTopology, c.script, c.spout, c.bolt))
	p.config["words"] = strings.Fields(c.words)
	p.write("standin_python/storm.py", p.read("adapters/storm.py"))
	return p
}

// run returns what the components noted, once every word has its outcome.
func (c pythonTrial) run(p *project, accelerate bool) []string {
	p.t.Helper()
	r := p.start(fmt.Sprintf("--accelerate=%t", accelerate))
	r.await("every outcome", func() bool {
		return strings.Count(p.read("seen"), "'outcome ") == len(strings.Fields(c.words))
	})
	r.signal(syscall.SIGTERM)
	r.await("the run to end", r.hasExited)

	seen := p.notes("seen", "")
	which := c.spout + " 'is a stand-in' " + map[bool]string{true: "True", false: "False"}[accelerate]
	if missing := without(append([]string{which}, c.saw...), seen); len(missing) > 0 {
		p.t.Errorf("the components did not note %q in:\n%s", missing, p.read("seen"))
	}
	return without(seen, []string{which})
}

func TestPythonStandInsActAsTheOriginals(t *testing.T) {
	const values = " keys point decimal bytes "
	each(t, map[string]pythonTrial{
		"storm.BasicBolt": {"on_storm.py", "Words", "Basic", "a bad raise object wide direct tasks" + values + "z", []string{
			"Words 'outcome failed' ['bad', 1]", "Words 'outcome acked' 7", "Basic 'refused' [] []",
			"Judge 'got' 'default' [{'1': None, 'null': 2.5}]", "Judge 'got' 'direct' ['direct']",
		}},
		"storm.Bolt": {"on_storm.py", "Words", "Manual", "loose a bad b hold c release fail", []string{
			"Words 'outcome acked' ['loose', 1]", "Words 'outcome failed' ['bad', 1]",
			"Words 'outcome failed' ['hold', 1]", "Words 'outcome acked' ['release', 1]",
		}},
		"storm.Bolt raises": {"on_storm.py", "Words", "Crash", "a", []string{"Words 'outcome failed' 7", "Crash 'run returned'"}},
		"pystorm.Bolt": {"on_pystorm.py", "Words", "Automatic", "a bad loose raise hold release wide direct tasks" + values, []string{
			"Words 'outcome failed' 'bad'", "Words 'outcome acked' 'loose'", "Words 'outcome failed' 'hold'",
			"Judge 'got' 'default' MainDefaultTuple(word=[12345678901234567890123])",
		}},
		"pystorm.Bolt overrides ack": {"on_pystorm.py", "Words", "OwnAck", "a bad raise", []string{
			"OwnAck 'acking' WordsDefaultTuple(word='a')",
		}},
		"pystorm.Bolt in threads": {"on_pystorm.py", "Words", "Threaded", strings.Repeat("a bad b ", 30), nil},
		"pystorm.Bolt raises":     {"on_pystorm.py", "Words", "Crash", "a", []string{"Crash 'exits'"}},
		"pystorm.ReliableSpout": {"on_pystorm.py", "Reliable", "Automatic", "a bad", []string{
			"Reliable 'outcome acked' 'bad' 3 (['bad'], None, None, False)",
		}},
		"pystorm.BatchingBolt": {"on_pystorm.py", "Words", "Batching", "a bad raise ant bee roe cat", []string{
			"Words 'outcome failed' 'bee'", "Words 'outcome failed' 'roe'", "Words 'outcome acked' 'cat'",
		}},
		"pystorm.BatchingBolt counts ticks": {"on_pystorm.py", "Words", "Patient", "a", []string{
			"Patient 'batch' 1 'after ticks' 4",
		}},
		"pystorm.TicklessBatchingBolt": {"on_pystorm.py", "Words", "Tickless", "a bad ant bee", []string{
			"Words 'outcome failed' 'bee'", "Words 'outcome acked' 'ant'",
		}},
	}, func(t *testing.T, c pythonTrial) {
		wantSame(t, "notes on the stand-in", c.run(c.project(t), true), c.run(c.project(t), false))
	})
}

func TestPystormStandInFailsWhatPystormDrops(t *testing.T) {
	t.Parallel()
	c := pythonTrial{"on_pystorm.py", "Words", "Automatic", "a object set b", []string{
		"Words 'outcome acked' 'a'", "Words 'outcome failed' 'object'",
		"Words 'outcome failed' 'set'", "Words 'outcome acked' 'b'",
	}}
	c.run(c.project(t), true)
}

func TestPystormStandInLogsAsConfigured(t *testing.T) {
	each(t, map[string]bool{"original": false, "stand-in": true}, func(t *testing.T, accelerate bool) {
		c := pythonTrial{"on_pystorm.py", "Words", "Automatic", "log", nil}
		p := c.project(t)
		p.config["pystorm.log.path"], p.config["pystorm.log.file"] = ".", "{topology_name}-{component_name}.log"
		p.config["pystorm.log.level"], p.config["pystorm.log.format"] = "warn", "%(name)s: %(message)s"
		c.run(p, accelerate)
		wantEqual(t, "the log", p.read("trial-main.log"), "pystorm.component.main: at level 30\n")
	})
}

func TestPystormStandInProcessesHeldTuplesAtTheEnd(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  main: {run: [python3, standin_python/on_pystorm.py, Patient], inputs: [lines], accelerate: true}`)
	p.config[ackers] = 0
	p.input("a", "b")
	p.finish(done)
	wantEqual(t, "batches", p.notes("seen", "Patient 'batch' "), []string{"2 'after ticks' 0"})
}

func TestStreamparseStandInTakesMsgpackUnlessOnTheRealPystorm(t *testing.T) {
	// The real pystorm is on the PATH, so without acceleration the stand-in rests on that.
	each(t, map[string]bool{"on the real pystorm": false, "on its stand-in": true}, func(t *testing.T, accelerate bool) {
		p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  binary:
    run: [python3, -m, streamparse.run, -s msgpack standin_python.on_streamparse.Binary]
    inputs: [lines]
    outputs: [value]
  show:
    run: [python3, -m, streamparse.run, --serializer, msgpack, standin_python.on_streamparse.Show]
    inputs: [binary]
    outputs: [value]
  out: {use: print, inputs: [show]}`)
		p.input("a")
		if accelerate {
			wantEqual(t, "values", p.finish(done, "--accelerate").printed("value"), []string{"b'a'"})
		} else {
			p.finish(failed).wantLog(`would speak msgpack on the real pystorm, .* run with --accelerate`)
		}
	})
}

func TestPythonStandInsRefuseWhatTheyLack(t *testing.T) {
	const (
		onStorm   = "import storm\nclass Mine(storm.BasicBolt):\n "
		onPystorm = "import io, pystorm\nclass Mine(pystorm.Bolt):\n def process(self, tup): pass\n "
	)
	type refusal struct{ source, want string }
	each(t, map[string]refusal{
		"a call":        {onStorm + "def process(self, t): relay()\ndef relay(): storm.sendMsgToParent({})", "relay uses sendMsgToParent"},
		"an import":     {onStorm + "def process(self, t): readMsg()\nfrom storm import *", "Mine.process uses readMsg"},
		"a patch":       {onStorm + "pass\nstorm.readMsg = input", "Mine runs with storm.readMsg replaced"},
		"a hidden call": {onStorm + "def process(self, t): getattr(storm, 'readMsg')()", "process uses readMsg"},
		"its own run":   {onStorm + "def run(self): storm.initComponent()", "run uses initComponent"},
		"overrides":     {onPystorm + "def _run(self): pass\n def read_tuple(self): pass", "Mine overrides _run; Mine overrides read_tuple"},
		"a method":      {onPystorm + "def later(self): return lambda: self.send_message({})", "Mine.later uses send_message"},
		"a serializer": {
			onPystorm + "def initialize(self, *_): self.serializer = io.StringIO()", "Mine has the serializer StringIO",
		},
		"a stream": {
			onPystorm + "def __init__(self): super().__init__(io.BytesIO())", "Mine has its own input_stream or output_stream",
		},
		"nothing, for a namesake": {onPystorm + "def later(self): self.queue.send_message({})", ""},
	}, func(t *testing.T, c refusal) {
		p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  mine: {run: [python3, mine.py], inputs: [lines], accelerate: true}`)
		p.input("a")
		p.write("mine.py", c.source+"\nMine().run()\n")
		if c.want == "" {
			p.finish(done).wantNoTrouble()
			return
		}
		p.finish(failed).wantLog(regexp.QuoteMeta(c.want) + ", which polystorm's stand-in for .* give the project the real ")
	})
}

func TestStormPyInAPackageIsAccelerated(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  mine: {run: [python3, -m, adapters.mine], inputs: [lines], outputs: [file], accelerate: true}
  show: {use: print, inputs: [mine]}`)
	p.input("a")
	p.write("adapters/mine.py", `from . import storm
class Mine(storm.BasicBolt):
    def process(self, tup): storm.emit(["standins" in storm.__file__])
Mine().run()`)
	wantEqual(t, "whether the stand-in ran", p.finish(done).printed("file"), []string{"true"})
}

func TestBasicBoltThatRaisesIsNotAckedWithFailReplaced(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  mine: {run: [python3, mine.py], inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [mine]}`)
	p.config[messageTimeout] = 1
	p.input("a")
	p.write("mine.py", `import storm
storm.fail = lambda tup: None
class Mine(storm.BasicBolt):
    raised = False
    def process(self, tup):
        if not self.raised:
            self.raised = True
            raise ValueError
        storm.emit(tup.values)
Mine().run()`)
	wantEqual(t, "replayed lines", p.finish(done).printed("line"), []string{"a"})
}
