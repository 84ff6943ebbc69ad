//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// mortalTopology takes whether its bolt is stateless.
const mortalTopology = `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  mortal:
    run: [python3, bolts.py, DiesOnce]
    stateless: %t
    parallelism: 2
    inputs: [{from: lines, fields: [line]}]
    outputs: [key, task, pid]
  show: {use: print, inputs: [mortal]}`

var keysAroundADeath = slices.Concat(numbers(20), []string{"die"}, numbers(20))

func TestDeadBoltRestartsAloneAndGetsTheSameKeys(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(mortalTopology, false), func(t *testing.T, p *project) {
		p.config[maxPending] = 1
		p.input(keysAroundADeath...)
		r := p.finish(incomplete)
		r.wantLog(`error: bolt "mortal" task \d: .*killed`, `(?s)may be incomplete:.*bolt "mortal" had 1 restart`)
		wantSame(t, "keys, with no acked one replayed", r.printed("key"), keysAroundADeath)
		wantEqual(t, "processes", len(distinct(r.printed("pid"))), 3)
		for key, tasks := range tasksByValue(r.printed("key"), r.printed("task")) {
			wantEqual(t, "the number of tasks that got "+key, len(tasks), 1)
		}
	})
}

func TestTrackedTuplesOfADeadStatelessBoltAreReplayedAtOnce(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(mortalTopology, true), func(t *testing.T, p *project) {
		p.config[messageTimeout] = 3600
		p.input(keysAroundADeath...)
		r := p.finish(done)
		wantSame(t, "lost keys", without(keysAroundADeath, r.printed("key")), nil)
		r.wantFigures("mortal", figures{"restarts": 1})
		r.wantLog(`^lines: \d+ failed: .*"mortal".*killed`)
	})
}

func TestUntrackedTuplesOfADeadBoltAreCountedAsLost(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(mortalTopology, true), func(t *testing.T, p *project) {
		p.config[ackers] = 0
		p.input(keysAroundADeath...)
		r := p.finish(incomplete)
		lost := len(without(keysAroundADeath, r.printed("key")))
		r.wantLog(fmt.Sprintf(`^mortal: %d lost`, lost), fmt.Sprintf(`bolt "mortal" lost %d untracked`, lost))
		wantEqual(t, "acked and lost tuples", r.figure("mortal", "acked")+lost, len(keysAroundADeath))
	})
}

func TestSpoutThatExitsIsRestartedAndHearsOfNoOldIDs(t *testing.T) {
	t.Parallel()
	for _, status := range []int{0, 1} {
		t.Run(fmt.Sprint("status ", status), func(t *testing.T) {
			inBothDialects(t, `
spouts:
  mortal: {run: [python3, spouts.py, ExitsOnce], outputs: [word]}
bolts:
  gate: {run: [python3, bolts.py, Gate], config: {until: reborn}, inputs: [mortal], outputs: [word]}`,
				func(t *testing.T, p *project) {
					p.config["status"] = status
					r := p.start()
					r.await("an ack", func() bool { return len(p.notes("spout.log", "ack ")) > 0 })
					r.stop(done)
					wantEqual(t, "what the spouts heard", p.notes("spout.log", ""), []string{"activate", "activate", "ack new", "deactivate"})
					r.wantFigures("mortal", figures{"restarts": 1})
					r.wantFigures("gate", figures{"failed": 1})
				})
		})
	}
}

func TestOnlyTheHungBoltRestarts(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  upstream: {run: [python3, bolts.py, Relay], inputs: [lines], outputs: [line]}
  hangs: {run: [python3, bolts.py, HangsOnce], stateless: true, inputs: [upstream], outputs: [line]}
  show: {use: print, inputs: [hangs]}`,
		func(t *testing.T, p *project) {
			const lines = 5000 // more than the queues and pipes between them hold
			p.config[subprocessTimeout] = shortSubprocessTimeout
			p.write("in.txt", strings.Join(numbers(lines), padding+"\n"))
			r := p.finish(done)
			r.wantLog(`error: bolt "hangs" task 1: .*hung.* 3s`)
			r.wantFigures("hangs", figures{"restarts": 1})
			r.wantFigures("upstream", figures{"restarts": 0})
			wantSame(t, "output", distinct(r.printed("line")), numbers(lines))
		})
}

func TestPauseOfTheHostIsHeldAgainstNoChild(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 0}, outputs: [line]}
  lines: {use: file, path: in.txt}
bolts:
  pauser: {run: [python3, bolts.py, PausesHost], inputs: [lines, numbers], outputs: [line]}
  relay: {run: [python3, bolts.py, Relay], inputs: [pauser], outputs: [line]}
  show: {use: print, inputs: [relay]}`,
		func(t *testing.T, p *project) {
			p.config[messageTimeout], p.config[subprocessTimeout] = 2, shortSubprocessTimeout
			p.config["pause"] = shortSubprocessTimeout + 1.5
			p.input(numbers(100)...)
			r := p.start()
			r.awaitOutput(100)
			r.stop(done)
			wantEqual(t, "the host was paused", p.exists("paused"), true)
			wantSame(t, "output", r.printed("line"), numbers(100))
			r.wantNoTrouble()
		})
}

func TestRecordThatKillsItsBoltTakesNoOthersWithIt(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  allergic: {run: [python3, bolts.py, DiesOnThirteen], stateless: true, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [allergic]}`,
		func(t *testing.T, p *project) {
			p.input(numbers(200)...)
			r := p.finish(failed)
			r.wantLog(`1 record could not be processed`, `in\.txt:13: failed 5 times.*"allergic".*exit status 7`)
			wantSame(t, "output", distinct(r.printed("line")), without(numbers(200), []string{"13"}))
		})
}

func TestRestartsBackOffToHalfAMinute(t *testing.T) {
	t.Parallel()
	delays := strings.Fields("100ms 200ms 400ms 800ms 1.6s 3.2s 6.4s 12.8s 25.6s 30s 30s")
	delays = delays[:scaled(5, len(delays))]
	r := newProject(t, `
spouts:
  crashes: {run: [python3, raw.py, crashing_spout], outputs: [time]}
bolts:
  show: {use: print, inputs: [crashes]}`).start()
	announcement := regexp.MustCompile(`Restarting it in (\S+)`)
	announced := func() [][]string { return announcement.FindAllStringSubmatch(r.stderr.String(), -1) }
	r.await("restarts", func() bool { return len(announced()) >= len(delays) })
	r.stop(done)
	lives := r.printed("time")
	for i, delay := range delays {
		wantEqual(t, "the announced delay", announced()[i][1], delay)
		if i > 0 {
			least, err := time.ParseDuration(delays[i-1])
			must(t, err)
			if gap := time.Duration(atoi(t, lives[i]) - atoi(t, lives[i-1])); gap < least {
				t.Errorf("restart %d came after %v, want at least %v", i, gap, least)
			}
		}
	}
}
