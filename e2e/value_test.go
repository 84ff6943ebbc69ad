//go:build linux

package e2e

import (
	"slices"
	"testing"
)

// awkwardValues are spelled as Python would, so that a Python bolt keeps them too.
var awkwardValues = []string{
	"9007199254740993", "-9223372036854775809", "123456789012345678901234567890",
	"1.0", "-0.0", "0.1", "1e-07", "5e-324", "1.7976931348623157e+308", "true", "null",
}

func TestHostPassesValuesOnAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	values := slices.Concat(awkwardValues, []string{"1.10", "1E400", "0.10000000000000000000001", `{"b":1,"a":2}`})
	var script []string
	for _, value := range values {
		script = append(script, emitOf(value))
	}
	r := scriptedBolt(t, frames(append(script, ackInput)...)).finish(done)
	wantEqual(t, "output", r.printed("value"), values)
}

func TestNumbersSurviveABolt(t *testing.T) {
	inBothDialects(t, `
spouts:
  records: {use: file, path: in.txt, format: jsonl}
bolts:
  relay: {run: [python3, bolts.py, Relay], inputs: [records], outputs: [value]}
  show: {use: print, inputs: [relay]}`,
		func(t *testing.T, p *project) {
			p.input(awkwardValues...)
			wantEqual(t, "output", p.finish(done).printed("value"), awkwardValues)
		})
}

func TestBareNaNReachesOurSDK(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  actor: {run: [python3, raw.py, scripted_bolt], inputs: [lines], outputs: [value]}
  describe: {run: [python3, bolts.py, Describe], inputs: [actor], outputs: [repr]}
  show: {use: print, inputs: [describe]}`)
	p.input("only")
	p.write("script", frames(emitOf("NaN"), emitOf("[1,NaN]"), ackInput))
	r := p.finish(done)
	wantEqual(t, "output", r.printed("repr"), []string{"nan", "[1, nan]"})
	r.wantNoTrouble()
}
