package shell

import (
	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
)

// batchSpout speaks batch frames to a spout's child, which emits on its own for
// as long as it has credit.
type batchSpout struct {
	*spout
	child *child

	// sent and done count commands. lastOutcome and lastPing are values of sent.
	sent, done            uint64
	lastOutcome, lastPing uint64
	// emitted counts tuples, and granted is the count that the child may reach.
	emitted, granted uint64
	// counted is emitted as of the previous next: the host's limit allows for that many.
	counted uint64
	ended   bool
}

func (d *batchSpout) send(frames []byte, commands uint64) {
	d.sent += commands
	d.child.stdin.send(frames)
}

func (d *batchSpout) next(limit int) tuple.Supply {
	if d.emitted != d.counted {
		d.counted = d.emitted
		return tuple.More
	}
	if d.ended {
		// A failure that the child has yet to see may make it replay.
		if d.done >= d.lastOutcome {
			return tuple.Ended
		}
		d.ping()
	} else if left := d.granted - min(d.granted, d.emitted); 2*left < uint64(limit) {
		d.granted = d.emitted + uint64(limit)
		d.frames = multilang.AppendBatchNext(d.frames[:0], d.granted)
		d.send(d.frames, 1)
	}
	return tuple.Waiting
}

func (d *batchSpout) finish(outcomes []tuple.Outcome) {
	d.frames = d.frames[:0]
	var commands uint64
	for ; len(outcomes) > 0; commands++ {
		var n int
		d.frames, n = multilang.AppendBatchOutcomes(d.frames, outcomes)
		outcomes = outcomes[n:]
	}
	d.send(d.frames, commands)
	if d.lastOutcome = d.sent; !d.active {
		d.catchUp()
	}
}

func (d *batchSpout) setActive(active bool) {
	if active {
		d.send([]byte(multilang.BatchActivate), 1)
		return
	}
	d.send([]byte(multilang.BatchDeactivate), 1)
	d.catchUp()
}

// catchUp waits until the host has every emit that its commands so far will cause.
func (d *batchSpout) catchUp() {
	d.ping()
	d.await(d.child, func() bool { return d.done >= d.lastPing })
}

// ping asks for a report, unless the latest command already does.
func (d *batchSpout) ping() {
	if d.lastPing != d.sent || d.done >= d.sent {
		d.send([]byte(multilang.BatchPing), 1)
		d.lastPing = d.sent
	}
}

func (d *batchSpout) heartbeat() (owed string) {
	d.ping()
	return "heartbeats"
}

func (d *batchSpout) handle(m *multilang.Message) bool {
	var tuples uint64
	for i := range m.Emits {
		if m.Command == multilang.Batch {
			tuples += uint64(m.Emits[i].Len())
			d.emit(d.child, &m.Emits[i])
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch m.Command {
	case multilang.Ready:
		d.proven = true
		d.setReady()
	case multilang.Batch:
		d.emitted += tuples
		d.done, d.ended = max(d.done, m.Done), m.Ended
		d.changed.Broadcast()
	default:
		return false
	}
	d.host.Wake()
	return true
}
