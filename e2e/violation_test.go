//go:build linux

package e2e

import "testing"

func TestHarmlessViolationGetsAWarningAndNoRestart(t *testing.T) {
	type violation struct{ script, warning, output string }
	each(t, map[string]violation{
		"stray line":           {"Loading...\n" + frames(emitScripted, ackInput), `"Loading\.\.\.".*stderr`, "scripted"},
		"text before a frame":  {frames("50%"+emitScripted, ackInput), `"50%".*stderr`, "scripted"},
		"text after a frame":   {frames(emitScripted+"done", ackInput), `"done".*stderr`, "scripted"},
		"printed JSON":         {`{"level":"info"}` + "\n" + frames(emitScripted, ackInput), `level.*stderr`, "scripted"},
		"double ack":           {frames(emitScripted, ackInput, ackInput), `already finished`, "scripted"},
		"fail after an ack":    {frames(emitScripted, ackInput, failInput), `already finished`, "scripted"},
		"ack after a fail":     {frames(failInput, ackInput), `already finished`, "replayed"},
		"ack of an unknown id": {frames(`{"command":"ack","id":"nobody"}`, emitScripted, ackInput), `unknown`, "scripted"},
		"late anchor":          {frames(ackInput, emitScripted), `anchored.*emit before you ack`, "scripted"},
		"unknown command":      {frames(`{"command":"dance"}`, emitScripted, ackInput), `"dance"`, "scripted"},
	}, func(t *testing.T, c violation) {
		r := scriptedBolt(t, c.script).finish(done)
		r.wantLog(`warning: bolt "actor" task 1: .*` + c.warning)
		r.wantFigures("actor", figures{"restarts": 0})
		wantEqual(t, "output", r.printed("value"), []string{c.output})
	})
}

func TestFrameThatMayBeALostEmitRestartsTheChild(t *testing.T) {
	each(t, map[string]string{
		"cut short":         `{"command":"emit","tuple":["scri`,
		"text inside":       `{"command":"emit",Loading..."tuple":["scripted"]}`,
		"missing end":       emitScripted + "\n" + emitScripted,
		"tuple is not list": `{"command":"emit","tuple":"scripted"}`,
	}, func(t *testing.T, frame string) {
		r := scriptedBolt(t, frames(frame, ackInput)).finish(done)
		r.wantLog(`error: bolt "actor" task 1: .*Restarting`)
		r.wantFigures("actor", figures{"restarts": 1})
		wantEqual(t, "output", r.printed("value"), []string{"replayed"})
	})
}

// A badEmit is members of an emit that must be refused, and the report of that.
type badEmit struct{ members, report string }

var badEmits = map[string]badEmit{
	"bad UTF-8":         {"\"tuple\":[\"caf\xe9\"]", `not valid UTF-8`},
	"undeclared stream": {`"tuple":["x"],"stream":"nowhere"`, `"nowhere" is not declared`},
	"too many values":   {`"tuple":["x","y"]`, `2 values.*declares 1`},
	"too few values":    {`"tuple":[]`, `0 values.*declares 1`},
}

func TestBoltsBadEmitFailsItsTreeDespiteAnAck(t *testing.T) {
	each(t, badEmits, func(t *testing.T, c badEmit) {
		p := scriptedBolt(t, frames(`{"command":"emit","anchors":[$ID],`+c.members+`}`, ackInput))
		r := p.finish(done)
		r.wantLog(`warning: bolt "actor" task 1: .*refused.*` + c.report)
		r.wantFigures("actor", figures{"restarts": 0})
		wantEqual(t, "output", r.printed("value"), []string{"replayed"})
		wantEqual(t, "task-id replies", p.notes("bolt.log", "tasks "), []string{"[]"})
	})
}

func TestSpoutsBadEmitIsFailed(t *testing.T) {
	each(t, badEmits, func(t *testing.T, c badEmit) {
		p := scriptedSpout(t, frames(`{"command":"emit","id":7,`+c.members+`}`))
		r := hearVerdicts(p, 1)
		r.wantLog(`warning: spout "actor" task 1: .*refused.*` + c.report)
		r.wantFigures("judge", figures{"in": 0})
		wantEqual(t, "fails", p.notes("spout.log", "fail "), []string{"7"})
		wantEqual(t, "task-id replies", p.notes("spout.log", "tasks "), []string{"[]"})
	})
}

const carelessTopology = `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  careless: {run: [python3, bolts.py, Careless], stateless: true, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [careless]}`

func TestMistakesMadeThroughALibraryCostNoRestart(t *testing.T) {
	inBothDialects(t, carelessTopology, func(t *testing.T, p *project) {
		mistakes := []string{"print", "double ack", "late anchor", "undeclared stream", "wrong count"}
		p.input(mistakes...)
		r := p.finish(done)
		const place = `bolt "careless" task 1: `
		r.wantLog(place+`.*debugging`, place+`.*finish each tuple once`, place+`.*emit before you ack`,
			`nowhere. is not declared`, `declares 1`)
		r.wantFigures("careless", figures{"restarts": 0})
		r.wantFigures("lines", figures{"acked": len(mistakes), "failed": 2})
		wantSame(t, "output", distinct(r.printed("line")), mistakes)
	})
}
