//go:build linux

package e2e

import (
	"strings"
	"testing"
)

const (
	maxSize  = 16 << 20
	maxDepth = 64
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func quotedText(size int) string { return `"` + strings.Repeat("x", size) + `"` }

func TestValueJustWithinTheLimitsPasses(t *testing.T) {
	each(t, map[string]string{"size": quotedText(maxSize - 100), "depth": nested(maxDepth)}, func(t *testing.T, value string) {
		r := scriptedBolt(t, frames(emitOf(value), ackInput)).finish(done)
		wantSame(t, "output", wholeLines(r.stdout.String()), []string{`{"value":` + value + `}`})
	})
}

// An excess is a JSON value beyond a limit, and the report of that.
type excess struct {
	value  func() string
	report string
}

var excesses = map[string]excess{
	"size":  {func() string { return quotedText(maxSize + 1<<20) }, `16 MiB`},
	"depth": {func() string { return nested(maxDepth + 1) }, `64 levels`},
}

func TestFrameBeyondTheLimitsRestartsTheChild(t *testing.T) {
	each(t, excesses, func(t *testing.T, c excess) {
		r := scriptedBolt(t, frames(emitOf(c.value()), ackInput)).finish(done)
		r.wantLog(`error: bolt "actor" task 1: .*` + c.report)
		r.wantFigures("actor", figures{"restarts": 1})
		wantSame(t, "output", r.printed("value"), []string{"replayed"})
	})
}

func TestHugeEmitThroughALibraryIsReportedAndReplayed(t *testing.T) {
	inBothDialects(t, carelessTopology, func(t *testing.T, p *project) {
		p.input("huge")
		r := p.finish(done)
		r.wantLog(`(?s)bolt "careless" task 1: .*16 MiB`)
		r.wantFigures("lines", figures{"acked": 1, "failed": 1})
		wantSame(t, "output", distinct(r.printed("line")), []string{"huge"})
	})
}

func TestFrameWithNoEndIsReadOnlyUpToTheLimit(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  gusher: {run: [python3, raw.py, endless_frame], stateless: true, inputs: [lines], outputs: [line]}`)
	p.input("only")
	p.finish(done).wantLog(`error: bolt "gusher" task 1: .*16 MiB`)
	if taken := len(p.notes("megabytes.log", "")); taken < 15 || taken > 20 {
		t.Errorf("the host took %d MiB of the frame, want about 16", taken)
	}
}

func TestRecordBeyondTheLimitsFailsTheRunAfterTheRest(t *testing.T) {
	each(t, excesses, func(t *testing.T, c excess) {
		p := newProject(t, `
spouts:
  records: {use: file, path: in.txt, format: jsonl}
bolts:
  show: {use: print, inputs: [records]}`)
		p.input("1", c.value(), "3")
		r := p.finish(failed)
		r.wantLog(`in\.txt:2: .*` + c.report)
		wantSame(t, "output", r.printed("record"), []string{"1", "3"})
	})
}

func TestRecordWithNoEndLeavesMemoryFlat(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: "-"}
bolts:
  show: {use: print, inputs: [lines]}`)
	megabyte := strings.Repeat("x", 1<<20)
	in := p.feed(func(int) string { return megabyte })
	r := p.start()
	r.wantFlat(in.count, scaled(64, 1024))
	in.end()
	r.wantExit(failed)
	r.wantLog(`:1: .*16 MiB`)
}
