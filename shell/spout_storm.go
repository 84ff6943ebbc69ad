package shell

import (
	"bytes"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
)

// stormSpout speaks Storm's dialect to a spout's child, in lock-step.
type stormSpout struct {
	*spout
	child *child

	// ids holds the child's own id for each pending message id.
	ids     map[uint64][]byte
	tracked uint64
	emitted uint64
	// unsynced counts the commands that await a sync, and command names them.
	unsynced int
	command  string
}

func newStormSpout(s *spout, c *child) *stormSpout {
	s.setReady()
	s.host.Wake()
	return &stormSpout{spout: s, child: c, ids: map[uint64][]byte{}}
}

// call sends n commands and waits for their syncs. It reports false if the child dies first.
func (d *stormSpout) call(command string, frames []byte, n int) bool {
	d.unsynced, d.command = n, command
	d.child.stdin.send(frames)
	return d.await(d.child, func() bool { return d.unsynced == 0 })
}

func (d *stormSpout) next(int) tuple.Supply {
	before := d.emitted
	if d.call("`next`", []byte(multilang.StormNext), 1); d.emitted == before {
		return tuple.Idle
	}
	return tuple.More
}

func (d *stormSpout) finish(outcomes []tuple.Outcome) {
	for _, o := range outcomes {
		d.frames = multilang.AppendStormOutcome(d.frames[:0], d.ids[o.MessageID], o.Failure != nil)
		delete(d.ids, o.MessageID)
		if !d.call("`ack` or `fail`, which each need a sync,", d.frames, 1) {
			return
		}
	}
}

func (d *stormSpout) setActive(active bool) {
	const remedy = " (if it does not know that command, set `activate: false`)"
	switch {
	case d.task.Component.NoActivate:
	case active:
		d.call("`activate`"+remedy, []byte(multilang.StormActivate), 1)
	default:
		d.call("`deactivate`"+remedy, []byte(multilang.StormDeactivate), 1)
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
