//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

// recorderTopology takes options of its bolt, which notes every message.
const recorderTopology = `
spouts:
  lines: {use: file, path: in.txt, follow: true}
bolts:
  recorder: {run: [python3, raw.py, recorder], inputs: [lines], %s}`

var stringID = regexp.MustCompile(`"id": ?"[^"]+"`)

// wantMessage compares a message with want, in which ID stands for any string.
func wantMessage(t *testing.T, got, want string) {
	t.Helper()
	wantJSON(t, "the message", stringID.ReplaceAllString(got, `"id":"ID"`), want)
}

func TestBoltGetsTuplesAndHeartbeatsAsStormSendsThem(t *testing.T) {
	t.Parallel()
	p := newProject(t, fmt.Sprintf(recorderTopology, ""))
	p.input("only")
	r := p.start()
	r.await("the tuple", func() bool { return len(p.notes("bolt.log", "tuple ")) > 0 })
	before := len(p.notes("bolt.log", "heartbeat "))
	r.await("heartbeats while idle", func() bool { return len(p.notes("bolt.log", "heartbeat ")) >= before+2 })
	r.stop(done)
	wantMessage(t, p.notes("bolt.log", "tuple ")[0], `{"id":"ID","comp":"lines","stream":"default","task":1,"tuple":["only"]}`)
	wantMessage(t, p.notes("bolt.log", "heartbeat ")[0], `{"id":"ID","comp":null,"stream":"__heartbeat","task":-1,"tuple":[]}`)
}

func TestTicksMayComeInFractionsOfASecond(t *testing.T) {
	each(t, map[string]string{
		"tick":   "tick: 50ms",
		"config": "config: {topology.tick.tuple.freq.secs: 0.05}",
	}, func(t *testing.T, option string) {
		p := newProject(t, fmt.Sprintf(recorderTopology, option))
		r := p.start()
		r.await("20 ticks", func() bool { return len(p.notes("bolt.log", "tick ")) >= 20 })
		if took := time.Since(r.started); took < time.Second || took > 10*time.Second {
			t.Errorf("20 ticks took %v, want about 1s", took)
		}
		r.stop(done)
		wantMessage(t, p.notes("bolt.log", "tick ")[0], `{"id":"ID","comp":"__system","stream":"__tick","task":-1,"tuple":[0.05]}`)
		r.wantNoTrouble()
	})
}

func TestOddAnswersToHeartbeatsCauseNoStallOrEarlyExit(t *testing.T) {
	t.Parallel()
	for name, bolt := range map[string]string{
		"early": "[node, adapters/background.js, Later]",
		"twice": "[python3, bolts.py, Complains]",
		"never": "[python3, raw.py, only_acks]",
	} {
		t.Run(name, func(t *testing.T) {
			each(t, map[string]int{"tracked": 1, "untracked": 0}, func(t *testing.T, n int) {
				p := newProject(t, fmt.Sprintf(`
spouts:
  lines: {use: file, path: in.txt}
bolts:
  odd: {run: %s, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [odd]}`, bolt))
				p.library, p.config[ackers], p.config[messageTimeout] = pystorm, n, 3600
				lines := numbers(scaled(1000, 20_000))
				p.input(lines...)
				wantSame(t, "output", p.finish(done).printed("line"), lines)
			})
		})
	}
}

func TestNamedStreamsReachOnlyTheirSubscribers(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  parity: {run: [python3, bolts.py, Parity], inputs: [lines], outputs: {odd: [n], even: [n, half], unread: []}}
  odds: {use: file, path: odd.jsonl, inputs: [{from: parity, stream: odd}]}
  evens: {use: file, path: even.jsonl, inputs: [{from: parity, stream: even}]}`,
		func(t *testing.T, p *project) {
			p.input(numbers(4)...)
			p.finish(done).wantNoTrouble()
			wantEqual(t, "odd", wholeLines(p.read("odd.jsonl")), []string{`{"n":1}`, `{"n":3}`})
			wantEqual(t, "even", wholeLines(p.read("even.jsonl")), []string{`{"n":2,"half":1}`, `{"n":4,"half":2}`})
		})
}

func TestTaskIDRepliesNameTheTasksThatGotTheTuple(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  asker: {run: [python3, bolts.py, AsksForTasks], inputs: [lines], outputs: {default: [key], unread: [key]}}
  copies: {use: file, path: /dev/null, parallelism: 2, inputs: [{from: asker, grouping: all}]}
  witness: {run: [python3, raw.py, witness], parallelism: 2, inputs: [{from: asker, fields: [key]}], outputs: [key, task]}
  show: {use: print, inputs: [witness]}`,
		func(t *testing.T, p *project) {
			p.input(numbers(50)...)
			r := p.finish(done)
			wantSame(t, "keys", r.printed("key"), numbers(50))
			var want []string
			tasks := r.printed("task")
			for i, key := range r.printed("key") {
				want = append(want, fmt.Sprintf("default %s [2, 3, %s]", key, tasks[i]), fmt.Sprintf("unread %s []", key))
			}
			wantSame(t, "replies", p.notes("tasks.log", ""), want)
		})
}

func TestOnlyEmitsThatAskAndAreNotDirectGetAReply(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  actor: {run: [python3, raw.py, scripted_bolt], inputs: [lines], outputs: {default: [n], picked: [n]}}
  picked: {use: print, inputs: [{from: actor, stream: picked, grouping: direct}]}
  show: {use: print, inputs: [actor]}`)
	p.input("only")
	p.write("script", frames(
		`{"command":"emit","tuple":[1]}`,
		`{"command":"emit","tuple":[2],"need_task_ids":false}`,
		`{"command":"emit","tuple":[3],"need_task_ids":true,"stream":"picked","task":3}`,
		`{"command":"emit","tuple":[4],"need_task_ids":null,"stream":null,"task":0,"anchors":null}`,
		`{"command":"emit","tuple":[5],"need_task_ids":true,"anchors":$ID}`,
		ackInput))
	r := p.finish(done)
	wantSame(t, "output", r.printed("n"), numbers(5))
	wantEqual(t, "replies", p.notes("bolt.log", "tasks "), []string{"[4]", "[4]", "[4]"})
	r.wantNoTrouble()
}

func TestTupleWithSeveralAnchorsDecidesAllTheirTrees(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 6}, outputs: [number]}
bolts:
  pair: {run: [python3, bolts.py, Pair], inputs: [numbers], outputs: [sum]}
  judge: {run: [python3, bolts.py, Reject], config: {reject: [7]}, inputs: [pair], outputs: [sum]}`,
		func(t *testing.T, p *project) {
			hearVerdicts(p, 6)
			wantSame(t, "acks", p.notes("spout.log", "ack "), []string{"1", "2", "5", "6"})
			wantSame(t, "fails", p.notes("spout.log", "fail "), []string{"3", "4"})
		})
}

func TestFramesMayHaveAnyLineBreaks(t *testing.T) {
	t.Parallel()
	script := frames("\n"+strings.ReplaceAll(emitOf("{\"a\":\n[1,\n2]}"), `,"`, ",\n\""), ackInput)
	r := scriptedBolt(t, strings.ReplaceAll(script, "\n", "\r\n")).finish(done)
	wantJSON(t, "output", wholeLines(r.stdout.String())[0], `{"value":{"a":[1,2]}}`)
	r.wantNoTrouble()
}

func TestLogsErrorsAndMetricsAreShownAndFailNothing(t *testing.T) {
	t.Parallel()
	r := scriptedBolt(t, frames(
		`{"command":"log","msg":"detail","level":1}`,
		`{"command":"log","msg":"news"}`,
		`{"command":"log","msg":"careful","level":3}`,
		`{"command":"log","msg":"alarm","level":4}`,
		`{"command":"error","msg":"mishap"}`,
		`{"command":"metrics","name":"rows","params":40}`,
		`{"command":"metrics","name":"rows","params":1.5}`,
		`{"command":"metrics","name":"rows","params":null}`,
		emitScripted, ackInput)).finish(done)
	const place = `bolt "actor" task 1: `
	r.wantLog(`^\S+ `+place+`news$`, `warning: `+place+`careful$`, `error: `+place+`alarm$`, place+`mishap$`, `^actor: metric rows = 42\.5$`)
	r.wantNoLog(`detail`)
	r.wantFigures("actor", figures{"acked": 1, "failed": 0, "restarts": 0})
}
