//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// onStandIn returns a project in which a bolt of stormjs/components.js reads in.txt.
// More of the bolt's keys may follow its name.
func onStandIn(t *testing.T, bolt string, keys ...string) *project {
	t.Helper()
	return newProject(t, fmt.Sprintf(`
spouts:
  lines: {use: file, path: in.txt, dead_letter: dead.jsonl}
bolts:
  work: {run: [node, stormjs/components.js, %s], inputs: [lines], outputs: [value], %s}
  show: {use: print, inputs: [work]}`, bolt, strings.Join(keys, ", ")))
}

func TestStandInShowsScriptsWhatStormJsDoes(t *testing.T) {
	t.Parallel()
	const tuples = 13
	witness := func(flags ...string) *project {
		p := newProject(t, `
spouts:
  source: {run: [node, stormjs/witness.js, Source], outputs: [n, value]}
bolts:
  relay:
    run: [node, stormjs/witness.js, Relay]
    inputs: [source]
    outputs: {default: [n, value], direct: [n, value], unheard: [n]}
  last: {run: [node, stormjs/witness.js, Last], inputs: [relay, {from: relay, stream: direct, grouping: direct}]}
  spread: {use: print, parallelism: 3, inputs: [{from: relay, fields: [value]}]}`)
		p.write("stormjs/storm.js", p.read("adapters/storm.js"))
		r := p.start(flags...)
		r.await("every outcome", func() bool { return len(p.notes("Source", "outcome ")) == tuples })
		r.stop(done)
		r.wantLog(`warning: bolt "relay".*: mixed 1 \{"a":\[null\]\}  parts$`)
		r.wantFigures("source", figures{"acked": tuples - 1, "failed": 1, "restarts": 0})
		return p
	}
	original, standIn := witness(), witness("--accelerate")
	for journal, kinds := range map[string][]string{"Source": {"tasks"}, "Relay": {"input", "tasks"}, "Last": {"input"}} {
		for _, kind := range kinds {
			got, want := standIn.notes(journal, kind), original.notes(journal, kind)
			if journal == "Last" { // its two streams may overtake each other
				slices.Sort(got)
				slices.Sort(want)
			}
			if len(want) < tuples {
				t.Errorf("%s has only %d notes of %s", journal, len(want), kind)
			}
			wantEqual(t, journal+" "+kind, got, want)
		}
	}
	wantSame(t, "outcomes", standIn.notes("Source", "outcome "), original.notes("Source", "outcome "))
	wantSame(t, "overlapping calls", standIn.notes("Source", "overlap"), nil)
}

func TestStormJsIsFoundHoweverItIsAskedFor(t *testing.T) {
	const report = `
new (class extends storm.BasicBolt {
  process(tuple, done) {
    this.emit({ tuple: [storm.namesake ?? (Object.hasOwn(this, "messagePart") ? "original" : "stand-in")] }, () => done());
  }
})().run();`
	type setup struct {
		load, file string
		accelerate bool
		want       string
	}
	const namesake = `module.exports = { ...require("./absent/storm"), namesake: "namesake" };`
	each(t, map[string]setup{
		"./storm":             {`const storm = require("./storm");`, "", false, "stand-in"},
		"./storm.js":          {`const storm = require("./storm.js");`, "", false, "stand-in"},
		"absolute":            {`const storm = require(__dirname + "/storm");`, "", false, "stand-in"},
		"present":             {`const storm = require("./storm");`, "storm.js", false, "original"},
		"accelerated":         {`const storm = require("./storm");`, "storm.js", true, "stand-in"},
		"package":             {`const storm = require("storm");`, "node_modules/storm.js", false, "original"},
		"package accelerated": {`const storm = require("storm");`, "node_modules/storm.js", true, "stand-in"},
		"import accelerated":  {`import storm from "./storm.js";`, "storm.js", true, "stand-in"},
		"namesake":            {`const storm = require("./storm");`, "storm.js", true, "namesake"},
	}, func(t *testing.T, s setup) {
		script := "which.js"
		if strings.HasPrefix(s.load, "import") {
			script = "which.mjs"
		}
		p := newProject(t, fmt.Sprintf(`
spouts:
  lines: {use: file, path: in.txt}
bolts:
  which: {run: [node, %s], accelerate: %t, inputs: [lines], outputs: [library]}
  show: {use: print, inputs: [which]}`, script, s.accelerate))
		p.write(script, s.load+report)
		must(t, os.Mkdir(p.path("node_modules"), 0o755))
		if s.want == "namesake" {
			p.write(s.file, namesake)
		} else if s.file != "" {
			p.write(s.file, p.read("adapters/storm.js"))
		}
		p.input("one")
		wantEqual(t, "library", p.finish(done).printed("library"), []string{s.want})
	})
}

func TestSplitBoltInTheNodeDocsRuns(t *testing.T) {
	t.Parallel()
	p := newProject(t, strings.Replace(codeIn(t, "README.md", "yaml"), "python3, split.py", "node, split.js", 1))
	p.write("split.js", codeIn(t, "docs/node.md", "js"))
	p.write("book.txt", strings.Repeat("to be or not\n", 5000))
	r := p.finish(done)
	wantEqual(t, "words", tally(r.printed("word")), map[string]int{"to": 5000, "be": 5000, "or": 5000, "not": 5000})
	r.wantNoTrouble()
}

func TestStormJsStandInRefusesInternalsByName(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Meddler")
	p.input("one")
	p.finish(failed).wantLog(`Meddler overrides handleNewCommand and uses sendMsgToParent, .*put Storm's storm.js beside the script`)
}

func TestStormJsStandInRefusesHiddenUsesAsTheyHappen(t *testing.T) {
	each(t, map[string]struct{ input, want string }{
		"a call":                  {"read", "Sly uses sendMsgToParent"},
		"an assignment":           {"write", "Sly overrides messagePart"},
		"nothing, for a namesake": {"letter", ""},
	}, func(t *testing.T, c struct{ input, want string }) {
		p := onStandIn(t, "Sly")
		p.input(c.input)
		if c.want == "" {
			wantEqual(t, "values", p.finish(done).printed("value"), []string{c.input})
			return
		}
		p.finish(failed).wantLog("^polystorm: .*" + c.want + ", which the stand-in for storm.js lacks")
	})
}

func TestStormJsStandInTakesStdoutOnlyToRun(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Asker")
	p.write("stormjs/components.js", `const storm = require("./storm");
console.log("loaded");
class Asker extends storm.BasicBolt {
  process(tuple, done) {
    console.log("end");
    this.emit({ tuple: [String(require("child_process").execFileSync("node", [__filename]))] }, () => done());
  }
}
if (process.argv[2]) new Asker().run();`)
	p.input("one")
	r := p.finish(done)
	wantEqual(t, "a subprocess's output", r.printed("value"), []string{"loaded\n"})
	r.wantLog(`warning: .*loaded`)
	r.wantFigures("work", figures{"restarts": 0})
}

func TestStormJsHookLeavesAnOldNodeAlone(t *testing.T) {
	t.Parallel()
	p := &project{t: t, dir: t.TempDir()}
	// With no require in its context, the hook throws if it loads anything.
	p.execute(done, nil, "node", "--expose-internals", "-e", `
const source = fs.readFileSync(process.argv[1], "utf8");
require("internal/deps/acorn/acorn/dist/acorn").parse(source, { ecmaVersion: 5 });
vm.runInNewContext(source, { process: { versions: { node: "12.22.12" } } });`, filepath.Join(repo, "adapters/stormjs/hook.js"))
}

func TestStormJsStandInSendsPrintingToTheLog(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Noisy")
	p.input("a", "b")
	r := p.finish(done)
	wantEqual(t, "values", r.printed("value"), []string{"a", "b"})
	r.wantLog(`\{"command":raw`, `from a subprocess`)
	r.wantNoTrouble()
}

func TestStormJsStandInWorksOnSockets(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Chatty")
	p.topology = strings.Replace(p.topology, "node, ", "node, stormjs/launcher.js, ", 1)
	p.input("a", "b")
	r := p.finish(done)
	wantSame(t, "values", r.printed("value"), []string{strings.Repeat("a", 1<<20), strings.Repeat("b", 1<<20)})
	r.wantNoTrouble()
}

func TestStormJsStandInFailsWhatItCannotSend(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Lossy")
	p.input("a", "nan", "b", "nested", "huge", "c")
	r := p.finish(done)
	wantSame(t, "values", r.printed("value"), []string{"a", "b", "c"})
	wantSame(t, "dead letters", column(t, p.read("dead.jsonl"), "text"), []string{"nan", "nested", "huge"})
	wantReport(t, p.read("dead.jsonl"), `holds NaN`, `holds Infinity`, `limit of 16 MiB`)
	r.wantFigures("work", figures{"restarts": 0})
}

func TestStormJsStandInReadsNumbersFromOtherLanguages(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Describe")
	p.topology = strings.Replace(p.topology, "path: in.txt", "path: in.txt, format: jsonl", 1)
	p.input(`[NaN,-Infinity,"a \" NaN"]`, `9007199254740993`)
	r := p.finish(done)
	wantEqual(t, "values", r.printed("value"), []string{`[ NaN, -Infinity, 'a " NaN' ]`, "9007199254740992"})
	r.wantLog(`warning: .*integer beyond 2\^53`)
}

func TestExceptionOnStormJsStandInLosesNoTuple(t *testing.T) {
	each(t, map[string]int{"CrashesOnce": 1, "Survivor": 0}, func(t *testing.T, restarts int) {
		p := onStandIn(t, t.Name()[strings.LastIndex(t.Name(), "/")+1:], "stateless: true")
		p.config[messageTimeout] = 2
		p.input(numbers(1000)...)
		r := p.finish(done)
		wantSame(t, "values", r.printed("value"), numbers(1000))
		r.wantLog(`out of cheese`)
		r.wantFigures("work", figures{"restarts": restarts})
	})
}

func TestSlowSynchronousCallOnStormJsStandInIsAliveAndHeard(t *testing.T) {
	t.Parallel()
	p := onStandIn(t, "Plodding")
	p.config[subprocessTimeout] = shortSubprocessTimeout
	p.input("one")
	r := p.start()
	r.awaitOutput(2)
	p.write("seen", "")
	r.wantExit(done)
	r.wantNoTrouble()
}

func TestStormJsStandInFinishesItsLastTick(t *testing.T) {
	each(t, map[string]string{"acked late": "SlowTick", "never acked": "OpenTick"}, func(t *testing.T, bolt string) {
		p := onStandIn(t, bolt, "tick: 1h")
		p.input(numbers(5)...)
		r := p.finish(done)
		wantEqual(t, "values", r.printed("value"), []string{"5", "more"})
		r.wantNoTrouble()
	})
}

func TestSpoutOnStormJsStandInNeedsOnlyNextTuple(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  bare: {run: [node, stormjs/components.js, Bare], outputs: [value]}
bolts:
  work: {run: [node, stormjs/components.js, Lossy], inputs: [bare], outputs: [value]}
  show: {use: print, inputs: [work]}`)
	r := p.start()
	r.awaitLog(`not replayed, since Bare defines no fail`)
	r.stop(done)
	r.wantFigures("bare", figures{"acked": 2, "failed": 1, "restarts": 0})
}

func TestMemoryOfStormJsStandInIsFlatUnderBackPressure(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  flood: {run: [node, stormjs/components.js, Flood], outputs: [value]}
bolts:
  echo: {run: [node, stormjs/components.js, Echo], inputs: [flood], outputs: [value]}
  slow: {run: [node, stormjs/components.js, Slow], inputs: [echo]}`)
	r := p.start()
	r.wantFlat(p.progress, scaled(100, 2000))
	r.stop(done)
	r.wantFigures("slow", figures{"acked": r.figure("flood", "out")})
}

func TestAsynchronousBoltOnStormJsStandInIsNotSwamped(t *testing.T) {
	t.Parallel()
	const tuples = 200_000
	p := onStandIn(t, "Queueing")
	p.config[ackers] = 0
	p.input(numbers(tuples)...)
	r := p.finish(done)
	r.wantFigures("work", figures{"acked": tuples})
	r.wantNoTrouble()
}
