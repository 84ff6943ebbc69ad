package shell

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
)

// A bolt relays tuples to a child.
type bolt struct {
	supervisor
	host tuple.BoltOutput
	// processed mirrors window.processed, for callers without the lock.
	processed atomic.Uint64

	// The fields below are guarded by the supervisor's lock.
	dialect boltDialect
	window  window
	// tickChunk is the chunk of the latest tick.
	tickChunk uint64
	backlog   int
	frames    []byte
}

// A boltDialect talks to one child of a bolt. Its methods are called under the
// lock, except for handle.
type boltDialect interface {
	// sendTuples sends rows lo to hi, and ends the chunk if told that it is full.
	sendTuples(batch *tuple.Batch, lo, hi int, full bool)
	// sendTick and sendProbe each end a chunk, and return its number.
	sendTick() uint64
	sendProbe() uint64
	// sendEnd returns once the child has dealt with everything, or died.
	sendEnd(again bool)
	handle(*multilang.Message) bool
	// owes reports whether silence would mean that the child hangs.
	owes() bool
}

// Open implements tuple.Bolt.
func (b *bolt) Open(ctx context.Context, task tuple.Task, out tuple.BoltOutput) error {
	b.host = out
	out.SetBacklog(1)
	return b.open(ctx, b, task, out)
}

// Execute implements tuple.Bolt. Rows not yet sent when a child dies wait for the next.
func (b *bolt) Execute(batch *tuple.Batch) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for lo := 0; lo < batch.Len(); {
		c := b.awaitChild()
		if c == nil {
			return
		}
		if batch.Suspect && !b.catchUp(c) ||
			!b.await(c, func() bool { return b.window.hasRoom() && c.stdin.backlog() < frameBytes }) {
			continue
		}
		hi := b.window.fit(&batch.Rows, lo)
		b.dialect.sendTuples(batch, lo, hi, b.window.add(hi-lo, batch.Start(hi)-batch.Start(lo)))
		lo = hi
		if batch.Suspect {
			b.catchUp(c)
		}
	}
}

// catchUp waits until the child has processed all that it was sent. It reports
// false if the child dies first.
func (b *bolt) catchUp(c *child) bool {
	if b.window.filling.tuples > 0 {
		b.dialect.sendProbe()
	}
	return b.await(c, func() bool { return b.window.loaded == 0 })
}

// Signal implements tuple.Bolt.
func (b *bolt) Signal(s tuple.Signal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case s.Kind == tuple.Tick && !s.Last:
		// A child that is behind gets one tick, not all that it has missed.
		if b.ready && b.window.answered >= b.tickChunk {
			b.tickChunk = b.dialect.sendTick()
		}
	case b.awaitChild() == nil:
	case s.Kind == tuple.Tick:
		b.tickChunk = b.dialect.sendTick()
	case s.Kind == tuple.End:
		b.dialect.sendEnd(s.Again)
	}
}

// Processed implements tuple.Relay.
func (b *bolt) Processed() tuple.ID { return tuple.ID(b.processed.Load()) }

func (b *bolt) begin(c *child) {
	b.tickChunk = 0
	if c.batched {
		b.dialect = &batchBolt{bolt: b, child: c}
	} else {
		b.dialect = newStormBolt(b, c)
	}
}

func (b *bolt) handle(c *child, m *multilang.Message) bool {
	if !c.greeted {
		return false
	}
	for i := range m.Emits {
		c.emit(&m.Emits[i])
	}
	if len(m.Acks) > 0 {
		b.host.Ack(m.Acks...)
	}
	if len(m.Fails) > 0 {
		b.host.Fail(failureReason(c, m), m.Fails...)
	}
	return b.dialect.handle(m) || m.Command == multilang.Emit || m.Command == multilang.Ack || m.Command == multilang.Fail
}

// failureReason falls back on the error that stock adapters report ahead of a fail.
func failureReason(c *child, m *multilang.Message) string {
	switch {
	case m.Text != "":
		return m.Text
	case c.lastError != "":
		return headline(c.lastError)
	default:
		return "failed by the bolt"
	}
}

func (b *bolt) heartbeat() (owed string) {
	if len(b.window.chunks) == 0 {
		b.dialect.sendProbe()
	}
	if b.dialect.owes() {
		return "its tuples or to heartbeats"
	}
	return ""
}

func (b *bolt) lost(reason string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.host.Lost(reason, b.window.sent)
	b.window.reach(b.window.sent)
	b.publish()
}

// answer records answers to n chunks, under the lock. See window.answer.
func (b *bolt) answer(n uint64) (expected bool) {
	expected = b.window.answer(n, time.Now())
	b.publish()
	b.changed.Broadcast()
	return expected
}

// publish tells the host how far the child has got, and how fast it is.
func (b *bolt) publish() {
	b.processed.Store(uint64(b.window.processed))
	if backlog := 2 * b.window.pace.Size(); backlog != b.backlog {
		b.backlog = backlog
		b.host.SetBacklog(backlog)
	}
}
