//go:build linux

package e2e

import (
	"slices"
	"syscall"
	"testing"
	"time"
)

// stopGrace is how long a stop may take beyond the message timeout.
const stopGrace = 5 * time.Second

func TestStopDrains(t *testing.T) {
	t.Parallel()
	bySignal := func(s syscall.Signal) func(*project) *run {
		return func(p *project) *run {
			r := p.start()
			r.await("a tuple to arrive", func() bool { return p.exists("arrived") })
			r.signal(s)
			return r
		}
	}
	for name, startAndStop := range map[string]func(*project) *run{
		"Ctrl-C":  bySignal(syscall.SIGINT),
		"SIGTERM": bySignal(syscall.SIGTERM),
		"--for":   func(p *project) *run { return p.start("--for", "1s") },
	} {
		t.Run(name, func(t *testing.T) {
			// The gate keeps every tree pending until the stop has reached the spout.
			inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], outputs: [number]}
bolts:
  gate: {run: [python3, bolts.py, Gate], config: {until: deactivated}, inputs: [numbers], outputs: [number]}
  sum: {run: [python3, bolts.py, Total], tick: 1h, inputs: [gate], outputs: [total]}
  show: {use: print, inputs: [sum]}`,
				func(t *testing.T, p *project) {
					p.config[maxPending] = 2
					r := startAndStop(p)
					r.wantExit(done)
					emitted, events := p.notes("spout.log", "emit "), p.notes("spout.log", "")
					var acks []string
					sum := 0
					for _, n := range emitted {
						acks, sum = append(acks, "ack "+n), sum+atoi(t, n)
					}
					wantSame(t, "what followed deactivate", events[slices.Index(events, "deactivate")+1:], acks)
					if totals := r.printed("total"); sum == 0 || len(totals) != 1 || atoi(t, totals[0]) != sum {
						t.Errorf("the totals are %v, for the numbers %v", totals, emitted)
					}
				})
		})
	}
}

func TestForIsTimedFromWhenAllTasksAreReady(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 1}, outputs: [number]}
bolts:
  late: {run: [python3, bolts.py, SlowToStart], inputs: [numbers], outputs: [number]}
  show: {use: print, inputs: [late]}`,
		func(t *testing.T, p *project) {
			r := p.finish(done, "--for", "1s")
			wantEqual(t, "output", r.printed("number"), numbers(1))
			if r.took() < 3*time.Second {
				t.Errorf("the run took %v, want the 2s of starting and 1s more", r.took())
			}
		})
}

const stuckTopology = `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 1}, outputs: [number]}
bolts:
  stuck: {run: [sh, -c, "python3 bolts.py Gate; true"], config: {until: never}, inputs: [numbers], outputs: [number]}`

// startStuck starts stuckTopology, and returns once its bolt is stuck.
func startStuck(p *project) (r *run, family []int) {
	p.t.Helper()
	r = p.start()
	r.await("the bolt to get stuck", func() bool { return p.exists("arrived") })
	return r, r.family()
}

func TestStopThatCannotDrainEndsInTime(t *testing.T) {
	inBothDialects(t, stuckTopology, func(t *testing.T, p *project) {
		p.config[messageTimeout] = 1
		r, family := startStuck(p)
		if took := r.stop(incomplete); took < time.Second || took > time.Second+stopGrace {
			t.Errorf("the stop took %v, with a timeout of 1s", took)
		}
		r.wantLog(`^stuck: 1 unfinished`, `^numbers: 1 unfinished`)
		wantSame(t, "acks", p.notes("spout.log", "ack "), nil)
		r.wantGone(family)
	})
}

func TestSecondSignalEndsTheRunAtOnce(t *testing.T) {
	inBothDialects(t, stuckTopology, func(t *testing.T, p *project) {
		r, family := startStuck(p)
		r.signal(syscall.SIGINT)
		r.awaitLog(`stopping.*again`)
		if took := r.stop(128 + int(syscall.SIGTERM)); took > 2*time.Second {
			t.Errorf("the second signal took %v", took)
		}
		r.wantGone(family)
	})
}

func TestStuckChildDiesWithAKilledHost(t *testing.T) {
	inBothDialects(t, stuckTopology, func(_ *testing.T, p *project) {
		r, family := startStuck(p)
		r.signal(syscall.SIGKILL)
		r.wantGone(family)
	})
}

// startStubborn starts a shell, whose child and grandchild ignore SIGTERM and EOF.
func startStubborn(t *testing.T) (r *run, family []int) {
	t.Helper()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt, follow: true}
bolts:
  stubborn: {run: [sh, -c, "trap '' TERM; python3 raw.py stubborn; true"], inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [stubborn]}`)
	p.config[messageTimeout] = 2
	p.input("only")
	r = p.start()
	r.awaitOutput(1)
	if family = r.family(); len(family) < 4 {
		t.Fatalf("found only the processes %v", family)
	}
	return r, family
}

func TestChildThatIgnoresSIGTERMDoesNotHoldUpAStop(t *testing.T) {
	t.Parallel()
	r, family := startStubborn(t)
	if took := r.stop(done); took > 2*time.Second+stopGrace {
		t.Errorf("the stop took %v, with a timeout of 2s", took)
	}
	r.wantGone(family)
}

func TestGrandchildrenThatIgnoreEOFDieWithAKilledHost(t *testing.T) {
	t.Parallel()
	r, family := startStubborn(t)
	r.signal(syscall.SIGKILL)
	r.wantGone(family)
}
