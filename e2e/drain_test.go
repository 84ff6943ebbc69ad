//go:build linux

package e2e

import (
	"fmt"
	"testing"
	"time"
)

func TestLastTicksCarryTotalsDownstreamInOrder(t *testing.T) {
	trackedOrNot(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  parts: {run: [python3, bolts.py, Total], tick: 1h, parallelism: 2, inputs: [lines], outputs: [total]}
  whole: {run: [python3, bolts.py, Total], tick: 1h, inputs: [parts], outputs: [total]}
  show: {use: print, inputs: [whole]}`,
		func(t *testing.T, p *project) {
			p.input(numbers(100)...)
			wantEqual(t, "totals", p.finish(done).printed("total"), []string{"5050"})
		})
}

func TestBoltThatEmitsOnEveryTickLetsTheRunEnd(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: "-"}
bolts:
  sum: {run: [python3, bolts.py, Total], tick: 2ms, inputs: [lines], outputs: [total]}
  show: {use: print, inputs: [sum]}`,
		func(t *testing.T, p *project) {
			in := p.feed(paddedLine)
			r := p.start()
			r.awaitOutput(10)
			in.end()
			r.wantExit(done)
			totals, n := r.printed("total"), in.count()
			wantEqual(t, "the last total", atoi(t, totals[len(totals)-1]), n*(n+1)/2)
		})
}

func TestCycleGetsOnlyOneLastTick(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  loop: {run: [python3, bolts.py, TicksItself], tick: 1h, inputs: [lines, loop], outputs: [event]}
  show: {use: print, inputs: [loop]}`,
		func(t *testing.T, p *project) {
			p.input(numbers(10)...)
			wantEqual(t, "output", p.finish(done).printed("event"), []string{"tick"})
		})
}

func TestTuplesHeldAtTheEndAreWaitedFor(t *testing.T) {
	t.Parallel()
	for _, bolt := range []string{"Batches", "Background"} {
		t.Run(bolt, func(t *testing.T) {
			trackedOrNot(t, fmt.Sprintf(`
spouts:
  lines: {use: file, path: in.txt}
bolts:
  hold: {run: [python3, bolts.py, %s], tick: 200ms, config: {delay: 0.7}, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [hold]}`, bolt),
				func(t *testing.T, p *project) {
					p.config[messageTimeout] = 3600
					p.input(numbers(100)...)
					r := p.finish(done)
					wantSame(t, "output", r.printed("line"), numbers(100))
					r.wantNoTrouble()
				})
		})
	}
}

func TestBoltThatNeverAcksUntrackedInputIsWaitedForOneTimeout(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  forgetful: {run: [python3, bolts.py, NeverAcks], tick: 100ms, inputs: [lines], outputs: [seen]}
  show: {use: print, inputs: [forgetful]}`,
		func(t *testing.T, p *project) {
			p.config[ackers], p.config[messageTimeout] = 0, 2
			p.input(numbers(10)...)
			r := p.finish(done)
			r.wantLog(`bolt "forgetful" task 1: .*waiting up to 2s .* 10 tuples`)
			if r.took() < 2*time.Second || r.took() > 15*time.Second {
				t.Errorf("the run took %v, want a little over the timeout", r.took())
			}
			if ticks := tally(r.printed("seen"))["10"]; ticks < 5 {
				t.Errorf("the bolt got %d ticks after its last tuple, want about 20", ticks)
			}
		})
}

func TestBoltThatNeverAcksTrackedInputFailsTheRun(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  forgetful: {run: [python3, bolts.py, NeverAcks], inputs: [lines]}`,
		func(_ *testing.T, p *project) {
			p.config[messageTimeout] = 0.2
			p.input("only")
			r := p.finish(failed)
			r.wantLog(`warning: bolt "forgetful" task 1: .*timed out.*ack every tuple`, `in\.txt:1: failed 5 times.*"forgetful"`)
			r.wantFigures("forgetful", figures{"in": 5, "acked": 0, "restarts": 0})
		})
}

func TestIdleSpoutIsLeftAlone(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 3}, outputs: [number]}
bolts:
  show: {use: print, inputs: [numbers]}`,
		func(t *testing.T, p *project) {
			const idle = (shortSubprocessTimeout + 1) * time.Second
			p.config[messageTimeout], p.config[subprocessTimeout] = 1, shortSubprocessTimeout
			r := p.finish(done, "--for", idle.String())
			if r.took() < idle {
				t.Errorf("the run ended after %v, as if the spout had", r.took())
			}
			r.wantFigures("numbers", figures{"out": 3, "acked": 3, "restarts": 0})
			r.wantNoTrouble()
		})
}

func TestSpoutOnOurSDKCanEndTheInput(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  numbers: {run: [python3, spouts.py, Finite], config: {count: 100}, outputs: [number]}
bolts:
  show: {use: print, inputs: [numbers]}`)
	wantEqual(t, "output", p.finish(done).printed("number"), numbers(100))
	wantSame(t, "acks", p.notes("spout.log", "ack "), numbers(100))
}
