package shell

import (
	"time"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
)

const (
	// Chunks are short, since a bolt that never acks is silent within one.
	stormDepth     = 4
	stormChunkSize = 128
	stormChunkTime = 5 * time.Millisecond

	// deafAfter is how long a child may leave the first heartbeat that it has read
	// unanswered, before the host stops expecting answers.
	deafAfter = 500 * time.Millisecond
	// settleTime is the silence taken to mean that a child has finished, when its
	// answers do not say so.
	settleTime = 250 * time.Millisecond
	pipePoll   = time.Millisecond
)

// stormBolt speaks Storm's dialect to a bolt's child.
//
// The sync that answers a heartbeat usually means that the child has processed all
// before it. It is only a hint: some adapters answer while work goes on in the
// background, some send more syncs than there are heartbeats, and some send none.
type stormBolt struct {
	*bolt
	child *child

	// deaf is true of a child that does not answer heartbeats. What it has read
	// from its pipe then counts as processed.
	deaf bool
	// miscounts is true once it has sent a sync that answered no heartbeat, or an
	// error, which some adapters follow with one.
	miscounts bool
	// finished is the ID past the highest that it has acked or failed.
	finished tuple.ID

	ticks uint64
	// openTick is the id of the latest tick, until the child finishes it.
	openTick  string
	acksTicks bool
}

func newStormBolt(b *bolt, c *child) *stormBolt {
	d := &stormBolt{bolt: b, child: c, finished: b.window.sent}
	b.window = newWindow(b.window.sent, stormChunkTime, stormDepth, stormChunkSize)
	// Users' start-up code runs after the handshake, so only an answer shows that it is over.
	d.sendProbe()
	go d.watchPipe()
	return d
}

// watchPipe stands in for the answers of a deaf child, until one comes.
func (d *stormBolt) watchPipe() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for unanswered := time.Duration(0); d.current == d.child && (d.deaf || !d.ready); {
		if !d.await(d.child, func() bool { return len(d.window.chunks) > 0 || !d.deaf }) {
			return
		}
		d.pause(pipePoll)
		if d.current != d.child || d.ready && !d.deaf || !d.child.stdin.allRead() {
			continue
		}
		if unanswered += pipePoll; unanswered >= deafAfter {
			d.deaf = true
			d.answer(uint64(len(d.window.chunks)))
			d.setReady()
		}
	}
}

// pause sleeps without the lock.
func (d *stormBolt) pause(length time.Duration) {
	d.mu.Unlock()
	defer d.mu.Lock()
	time.Sleep(length)
}

func (d *stormBolt) sendTuples(batch *tuple.Batch, lo, hi int, full bool) {
	if d.frames = multilang.AppendStormTuples(d.frames[:0], batch, lo, hi); full {
		d.sendWithHeartbeat(d.frames)
	} else {
		d.child.stdin.send(d.frames)
	}
}

func (d *stormBolt) sendProbe() uint64 { return d.sendWithHeartbeat(d.frames[:0]) }

func (d *stormBolt) sendWithHeartbeat(frames []byte) uint64 {
	d.frames = append(frames, multilang.Heartbeat...)
	d.child.stdin.send(d.frames)
	if d.deaf {
		d.changed.Broadcast()
	}
	return d.window.endChunk(time.Now())
}

func (d *stormBolt) sendTick() uint64 {
	d.openTick = multilang.TickID(d.ticks)
	d.ticks++
	return d.sendWithHeartbeat(multilang.AppendStormTick(d.frames[:0], d.openTick, d.task.Settings.Tick))
}

// sendEnd has no message to send in this dialect. It waits for the last tick's effects.
func (d *stormBolt) sendEnd(bool) {
	chunk := d.sendProbe()
	if !d.await(d.child, func() bool { return d.window.answered >= chunk }) {
		return
	}
	// A child known to ack ticks is still at work until it does.
	quietEnough := settleTime
	if d.acksTicks && d.openTick != "" {
		quietEnough = d.task.Settings.MessageTimeout
	}
	var quiet, waited time.Duration
	for d.mayBeWorking() && quiet < quietEnough && waited < d.task.Settings.MessageTimeout {
		const step = 10 * time.Millisecond
		before := d.child.activity.Load()
		d.pause(step)
		if now := d.child.activity.Load(); now != before || now%2 == 1 || !d.child.stdin.allRead() {
			quiet = 0
		}
		if d.openTick == "" {
			quietEnough = settleTime
		}
		quiet, waited = quiet+step, waited+step
	}
	d.child.owesLastTick.Store(d.openTick != "" && !d.acksTicks)
}

func (d *stormBolt) mayBeWorking() bool {
	return d.current == d.child && d.ctx.Err() == nil && (d.deaf || d.miscounts || d.openTick != "")
}

func (d *stormBolt) owes() bool { return !d.deaf || d.finished < d.window.sent }

func (d *stormBolt) handle(m *multilang.Message) bool {
	if m.Command == multilang.Emit {
		return true
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch m.Command {
	case multilang.Error:
		d.miscounts = true
	case multilang.Sync:
		if !d.ready && d.child.previous == multilang.Error {
			break // it belongs to the error; if the child survives that, its answer comes next
		}
		d.miscounts = !d.answer(1) || d.miscounts || d.deaf
		d.deaf, d.proven = false, true
		d.setReady()
	case multilang.Ack:
		d.finish(m.ID, m.Acks[0])
	case multilang.Fail:
		d.finish(m.ID, m.Fails[0])
	default:
		return false
	}
	return true
}

func (d *stormBolt) finish(id []byte, input tuple.Span) {
	d.proven = true
	if input.End == 0 {
		if d.acksTicks = d.acksTicks || d.ticks > 0; string(id) == d.openTick {
			d.openTick = ""
			d.child.owesLastTick.Store(false)
		}
	} else if input.End <= d.window.sent {
		d.finished = max(d.finished, input.End)
		d.window.reach(input.End)
		d.publish()
	}
}
