package shell

import (
	"bytes"
	"slices"
	"time"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/pace"
)

// Limits on the calls of `next` sent at once. Acks wait behind them, they cannot
// be recalled, and a spout that runs dry may sleep in each.
const (
	aheadTime = 5 * time.Millisecond
	maxAhead  = 32
)

// stormSpout speaks Storm's dialect to a spout's child, in lock-step unless its
// adapter is known to take more.
type stormSpout struct {
	*spout
	child *child
	// calls paces calls of `next` sent at once, and perCall is how many tuples the
	// last ones emitted each.
	calls   pace.Pace
	perCall int

	// ids holds the child's own id for each pending message id.
	ids     map[uint64][]byte
	tracked uint64
	emitted int
	// unsynced counts the commands that await a sync, and command names them.
	unsynced int
	command  string
}

func newStormSpout(s *spout, c *child) *stormSpout {
	s.setReady()
	s.host.Wake()
	return &stormSpout{spout: s, child: c, calls: pace.New(aheadTime), ids: map[uint64][]byte{}}
}

// call sends n commands and waits for their syncs. It reports false if the child dies first.
func (d *stormSpout) call(command string, frames []byte, n int) bool {
	d.unsynced, d.command = n, command
	d.child.stdin.send(frames)
	return d.await(d.child, func() bool { return d.unsynced == 0 })
}

func (d *stormSpout) next(limit int) tuple.Supply {
	n := 1
	if d.child.habits.takesAhead && d.perCall > 0 {
		n = max(1, min(d.calls.Size(), maxAhead, limit/d.perCall))
	}
	d.frames = d.frames[:0]
	for range n {
		d.frames = append(d.frames, multilang.StormNext...)
	}
	before, started := d.emitted, time.Now()
	d.call("`next`", d.frames, n)
	d.calls.Observe(n, time.Since(started))
	// If some calls emitted nothing, perCall is zero and the next goes alone.
	if d.perCall = (d.emitted - before) / n; d.emitted == before {
		return tuple.Idle
	}
	return tuple.More
}

func (d *stormSpout) finish(outcomes []tuple.Outcome) {
	size := 1
	if d.child.habits.takesAhead {
		size = pace.Max
	}
	for some := range slices.Chunk(outcomes, size) {
		d.frames = d.frames[:0]
		for _, o := range some {
			d.frames = multilang.AppendStormOutcome(d.frames, d.ids[o.MessageID], o.Failure != nil)
			delete(d.ids, o.MessageID)
		}
		if !d.call("`ack` or `fail`, which each need a sync,", d.frames, len(some)) {
			return
		}
	}
}

func (d *stormSpout) setActive(active bool) {
	command, frame, syncs := "activate", multilang.StormActivate, 1
	if !active {
		command, frame = "deactivate", multilang.StormDeactivate
	}
	if d.child.habits.ignores[command] {
		syncs = 0
	}
	if !d.task.Component.NoActivate {
		d.call("`"+command+"` (if it does not know that command, set `activate: false`)", []byte(frame), syncs)
	}
}

func (d *stormSpout) heartbeat() (owed string) {
	if d.unsynced == 0 {
		return ""
	}
	return d.command
}

func (d *stormSpout) handle(m *multilang.Message) bool {
	switch m.Command {
	case multilang.Emit:
		e := &m.Emits[0]
		d.mu.Lock()
		if m.ID != nil {
			e.MessageIDs = append(e.MessageIDs, d.tracked)
			d.ids[d.tracked] = bytes.Clone(m.ID)
			d.tracked++
		}
		d.emitted++
		d.proven = true
		d.mu.Unlock()
		d.emit(d.child, e)
	case multilang.Sync:
		d.mu.Lock()
		defer d.mu.Unlock()
		// Some adapters follow an error with a sync that answers nothing.
		d.proven = d.proven || d.child.previous != multilang.Error
		if d.unsynced = max(0, d.unsynced-1); d.unsynced == 0 {
			d.changed.Broadcast()
		}
	default:
		return false
	}
	return true
}
