//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSpoutIDsComeBackWithTheirType(t *testing.T) {
	t.Parallel()
	ids := []string{`7`, `7`, `"7"`, `0`, `""`, `false`, `1.0`, `123456789012345678901234567890`, `[1,"a"]`, `{"offset":3}`}
	script := []string{`{"command":"emit","tuple":["untracked"],"id":null}`}
	for _, id := range ids {
		script = append(script, `{"command":"emit","tuple":["good"],"id":`+id+`}`, `{"command":"emit","tuple":["bad"],"id":`+id+`}`)
	}
	p := scriptedSpout(t, frames(script...))
	hearVerdicts(p, 2*len(ids))
	wantSame(t, "acks", p.notes("spout.log", "ack "), ids)
	wantSame(t, "fails", p.notes("spout.log", "fail "), ids)
	wantEqual(t, "task-id replies", tally(p.notes("spout.log", "tasks ")), map[string]int{"[2]": len(script)})
}

func TestSpoutIsActivatedFirstAndDeactivatedLastUnlessItOptsOut(t *testing.T) {
	type option struct {
		activate bool
		commands []string
	}
	each(t, map[string]option{
		"on":  {true, []string{`activate ""`, `next ""`, `deactivate ""`}},
		"off": {false, []string{`next ""`}},
	}, func(t *testing.T, c option) {
		p := newProject(t, fmt.Sprintf(`
spouts:
  idle: {run: [python3, raw.py, scripted_spout], activate: %t, outputs: [value]}`, c.activate))
		p.write("script", "")
		r := p.start()
		r.await("a next", func() bool { return p.exists("played") })
		r.stop(done)
		wantEqual(t, "commands", slices.Compact(p.notes("spout.log", "")), c.commands)
	})
}

func TestUnknownSpoutGetsOneCommandAtATime(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  deliberate: {run: [python3, raw.py, deliberate_spout], outputs: [number]}
bolts:
  show: {use: print, inputs: [deliberate]}`)
	hearVerdicts(p, 50)
	wantSame(t, "interrupted commands", p.notes("spout.log", "interrupted "), nil)
}

func TestMaxSpoutPendingIsReachedAndNeverPassed(t *testing.T) {
	t.Parallel()
	for _, limit := range []int{1, 5} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], outputs: [number]}
bolts:
  hold: {run: [python3, bolts.py, Background], config: {delay: 0.1}, inputs: [numbers], outputs: [number]}`,
				func(t *testing.T, p *project) {
					p.config[maxPending] = limit
					hearVerdicts(p, 8*limit)
					pending, most := 0, 0
					for _, event := range p.notes("spout.log", "") {
						pending += map[string]int{"emit": 1, "ack": -1}[strings.Fields(event)[0]]
						most = max(most, pending)
					}
					wantEqual(t, "the most trees pending", most, limit)
				})
		})
	}
}

func TestWithTrackingOffEveryEmitIsAckedWhateverTheBoltsSay(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 5, need_task_ids: true}, outputs: [number]}
bolts:
  judge: {run: [python3, bolts.py, Reject], config: {reject: [2, 3]}, inputs: [numbers], outputs: [number]}`,
		func(t *testing.T, p *project) {
			p.config[ackers] = 0
			hearVerdicts(p, 5).wantFigures("judge", figures{"in": 5, "failed": 2})
			wantEqual(t, "acks", p.notes("spout.log", "ack "), numbers(5))
			wantSame(t, "fails", p.notes("spout.log", "fail "), nil)
		})
}

func TestEmitThatNobodyReadsIsAcked(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 3}, outputs: [number]}`,
		func(t *testing.T, p *project) {
			hearVerdicts(p, 3)
			wantEqual(t, "acks", p.notes("spout.log", "ack "), numbers(3))
		})
}
