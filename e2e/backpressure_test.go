//go:build linux

package e2e

import (
	"fmt"
	"testing"
)

// outlastTimeouts lets bolts.py's SlowsDown be slow for longer than either timeout,
// checks that memory stays flat meanwhile, and then lets it recover.
func outlastTimeouts(p *project) *run {
	p.t.Helper()
	p.config[messageTimeout], p.config[subprocessTimeout] = 2, shortSubprocessTimeout
	r := p.start()
	r.wantFlat(p.progress, scaled(100, 500))
	p.write("enough", "")
	return r
}

func TestBoltThatSlowsDownOnlySlowsItsSource(t *testing.T) {
	trackedOrNot(t, `
spouts:
  lines: {use: file, path: "-"}
bolts:
  relay: {run: [python3, bolts.py, Relay], inputs: [lines], outputs: [line]}
  slow: {run: [python3, bolts.py, SlowsDown], inputs: [relay]}`,
		func(_ *testing.T, p *project) {
			in := p.feed(paddedLine)
			r := outlastTimeouts(p)
			in.end()
			r.wantExit(done)
			r.wantFigures("lines", figures{"out": in.count(), "failed": 0})
			r.wantFigures("slow", figures{"acked": in.count()})
			r.wantNoTrouble()
		})
}

func TestFanOutLongerThanTheTimeoutIsNotReplayed(t *testing.T) {
	trackedOrNot(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  fan: {run: [python3, bolts.py, FansOut], inputs: [lines], outputs: [text]}
  slow: {run: [python3, bolts.py, SlowsDown], inputs: [fan]}`,
		func(_ *testing.T, p *project) {
			p.input("only")
			r := outlastTimeouts(p)
			r.wantExit(done)
			r.wantFigures("lines", figures{"out": 1, "acked": 1, "failed": 0})
			r.wantFigures("slow", figures{"acked": r.figure("fan", "out")})
			r.wantNoTrouble()
		})
}

func TestUntrackedInputThatIsNeverAckedLeavesMemoryFlat(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: "-"}
bolts:
  forgetful: {run: [python3, bolts.py, NeverAcks], inputs: [lines]}`,
		func(_ *testing.T, p *project) {
			p.config[ackers], p.config[messageTimeout] = 0, 2
			in := p.feed(paddedLine)
			r := p.start()
			r.wantFlat(p.progress, scaled(12, 500))
			in.end()
			r.wantExit(done)
			r.wantFigures("forgetful", figures{"in": in.count(), "acked": 0})
		})
}

func TestPendingTreesAreCappedByDefault(t *testing.T) {
	const limit = 1 << 16
	each(t, map[string]string{
		sdk:        "[python3, bolts.py, NeverAcks]",
		pystorm:    "[env, LIBRARY=pystorm, python3, bolts.py, NeverAcks]",
		"storm.js": "[node, adapters/background.js, NeverAcks]",
	}, func(t *testing.T, bolt string) {
		p := newProject(t, fmt.Sprintf(`
spouts:
  lines: {use: file, path: in.txt}
bolts:
  forgetful: {run: %s, inputs: [lines]}`, bolt))
		p.config[enableTimeouts], p.config[messageTimeout] = false, 1
		p.input(numbers(2 * limit)...)
		r := p.start()
		r.await("the bolt to hold all it can", func() bool { return p.progress() >= limit/1024 })
		r.stop(incomplete)
		r.wantFigures("lines", figures{"out": limit, "acked": 0, "failed": 0})
	})
}
