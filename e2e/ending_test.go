//go:build linux

package e2e

import "testing"

func TestEndOfInputComesOnceAndInOrderToABoltThatHoldsTuples(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  trailer: {run: [python3, ending.py, Trailer], inputs: [lines], outputs: [line]}
  total: {run: [python3, ending.py, Total], inputs: [trailer], outputs: [total]}
  show: {use: print, inputs: [total]}`)
	p.input(numbers(100)...)
	wantEqual(t, "totals", p.finish(done).printed("total"), []string{"101"})
}

func TestLastTickThatIsHandledInTheBackgroundIsWaitedFor(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  count: {run: [node, adapters/slow_tick.js], tick: 1h, inputs: [lines], outputs: [total]}
  show: {use: print, inputs: [count]}`)
	p.input(numbers(100)...)
	wantEqual(t, "totals", p.finish(done).printed("total"), []string{"100"})
}

func TestStopThatCutsOffTheEndOfInputSaysSo(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  stuck: {run: [python3, ending.py, Stuck], inputs: [lines]}`)
	p.config[messageTimeout] = 1
	p.input(numbers(10)...)
	p.finish(incomplete, "--for", "1s").wantLog(`bolt "stuck" was cut off`)
}

func TestUntrackedTotalThatFailsIsLost(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  total: {run: [python3, ending.py, Total], inputs: [lines], outputs: [total]}
  save: {run: [python3, ending.py, Broken], inputs: [total]}`)
	p.input(numbers(10)...)
	p.finish(incomplete).wantLog(`bolt "save" lost 1 untracked tuple`)
}

func TestEmitsAfterCleanupStillArrive(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  pool: {run: [python3, ending.py, Pool], inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [pool]}`)
	p.input(numbers(2000)...)
	wantSame(t, "output", p.finish(done).printed("line"), numbers(2000))
}
