//go:build linux

package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestCycleUnderFullLoadLosesNothing(t *testing.T) {
	t.Parallel()
	for name, bolts := range map[string]string{
		"self-loop": `
  laps: {run: [python3, bolts.py, Laps], inputs: [lines, laps], outputs: {default: [line], out: [line]}}`,
		"two bolts": `
  laps: {run: [python3, bolts.py, Laps], inputs: [lines, back], outputs: {default: [line], out: [line]}}
  back: {run: [python3, bolts.py, Relay], inputs: [laps], outputs: [line]}`,
	} {
		t.Run(name, func(t *testing.T) {
			trackedOrNot(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  show: {use: print, inputs: [{from: laps, stream: out}]}`+bolts,
				func(t *testing.T, p *project) {
					lines := numbers(scaled(2500, 100_000)) // more than a queue holds
					p.write("in.txt", strings.Join(lines, padding+"\n"))
					r := p.finish(done)
					wantSame(t, "output", r.printed("line"), lines)
					r.wantNoTrouble()
				})
		})
	}
}

func TestCycleThatMultipliesForEverOverflowsAndCanBeStopped(t *testing.T) {
	trackedOrNot(t, `
spouts:
  seed: {run: [python3, spouts.py, Numbers], config: {count: 1}, outputs: [text]}
bolts:
  rabbits: {run: [python3, bolts.py, Multiplies], inputs: [seed, rabbits], outputs: [text]}`,
		func(t *testing.T, p *project) {
			p.config[messageTimeout] = 1
			r := p.start()
			r.awaitLog(`warning: bolt "rabbits" task 1: .*overflowed.*cycle`)
			r.wantFlat(p.progress, scaled(1, 10_000))
			if took := r.stop(incomplete); took > time.Second+stopGrace {
				t.Errorf("the stop took %v, with a timeout of 1s", took)
			}
			r.wantLog(`^rabbits: [\d,]+ unfinished`)
			if p.tracked() {
				wantSame(t, "failed trees", p.notes("spout.log", "fail "), numbers(1))
			} else {
				r.wantLog(`^rabbits: [\d,]+ lost`)
			}
		})
}
