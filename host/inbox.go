package host

import (
	"errors"
	"sync"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/pace"
)

const (
	// inboxBytes is where an inbox makes its senders wait, whatever the backlog.
	inboxBytes = 1 << 20
	// cycleBytes is where it refuses senders that close a cycle, which cannot
	// wait without risking deadlock.
	cycleBytes = 32 << 20
	// smallBatch is the size below which a batch joins the one ahead of it.
	smallBatch = pace.Max / 4
	// joinDepth is how far back in the queue it looks for that one.
	joinDepth = 16
)

var (
	errOverflow = errors.New("its queue overflowed, because tuples multiply faster than they leave a cycle; emit fewer back into it")
	errFinished = errors.New("it had already been closed, because a stop ran out of time or the sender emitted after acking all its input")
)

// An inbox is a bolt task's queue. A sender first adds its parcel, then waits
// for room, so every tuple in flight is somewhere that a sweep can find it.
type inbox struct {
	mu           sync.Mutex
	filled, room sync.Cond
	queue        []*parcel
	tuples       int
	bytes        int
	backlog      int
	// received counts all tuples ever accepted.
	received   tuple.ID
	tickQueued bool
	closed     bool
}

func newInbox() *inbox {
	in := &inbox{backlog: 2 * pace.Max}
	in.filled.L, in.room.L = &in.mu, &in.mu
	return in
}

// put takes ownership of p, unless it returns an error. It never blocks, and
// reports whether the sender should wait for room, once it has called wake.
func (in *inbox) put(p *parcel, closesCycle bool) (full bool, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case in.closed:
		return false, errFinished
	case closesCycle && in.bytes >= cycleBytes:
		return false, errOverflow
	}
	in.tuples += p.Len()
	in.received += tuple.ID(p.Len())
	if ahead := in.joinable(p); ahead != nil {
		in.bytes -= ahead.weight()
		ahead.absorb(p)
		in.bytes += ahead.weight()
		p.release()
	} else {
		in.enqueue(p)
	}
	return in.isFull() && !closesCycle, nil
}

// joinable returns a waiting parcel that p can join without overtaking a signal
// or anything else from its sender.
func (in *inbox) joinable(p *parcel) *parcel {
	if p.Len() >= smallBatch || p.Suspect {
		return nil
	}
	for i := len(in.queue) - 1; i >= max(0, len(in.queue)-joinDepth) && in.queue[i].signal == nil; i-- {
		ahead := in.queue[i]
		if ahead.Origin.Task != p.Origin.Task {
			continue
		}
		if ahead.Origin == p.Origin && !ahead.Suspect &&
			ahead.Len()+p.Len() <= pace.Max && ahead.weight()+p.weight() <= inboxBytes/4 {
			return ahead
		}
		break
	}
	return nil
}

// signal queues s. A periodic tick is dropped if one is still waiting.
func (in *inbox) signal(s tuple.Signal) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if s.Kind == tuple.Tick && !s.Last {
		if in.tickQueued {
			return
		}
		in.tickQueued = true
	}
	in.enqueue(&parcel{signal: &s})
	in.wake()
}

func (in *inbox) enqueue(p *parcel) {
	in.queue = append(in.queue, p)
	in.bytes += p.weight()
}

// wake tells the task that its inbox has been added to.
func (in *inbox) wake() { in.filled.Signal() }

// take waits for the oldest parcel. It returns nil once the inbox is closed.
func (in *inbox) take() *parcel {
	in.mu.Lock()
	defer in.mu.Unlock()
	for len(in.queue) == 0 && !in.closed {
		in.filled.Wait()
	}
	if in.closed {
		return nil
	}
	p := in.queue[0]
	in.queue = dropFirst(in.queue)
	in.tuples -= p.Len()
	in.bytes -= p.weight()
	if p.signal != nil && p.signal.Kind == tuple.Tick {
		in.tickQueued = false
	}
	if !in.isFull() {
		in.room.Broadcast()
	}
	return p
}

// dropFirst keeps a queue that usually holds one item from creeping through memory.
func dropFirst[T any](queue []*T) []*T {
	queue[0] = nil
	if len(queue) == 1 {
		return queue[:0]
	}
	return queue[1:]
}

func (in *inbox) isFull() bool { return in.tuples >= in.backlog || in.bytes >= inboxBytes }

func (in *inbox) hasRoom() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return !in.isFull()
}

func (in *inbox) waitForRoom() {
	in.mu.Lock()
	defer in.mu.Unlock()
	for in.isFull() && !in.closed {
		in.room.Wait()
	}
}

func (in *inbox) setBacklog(tuples int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if tuples > in.backlog {
		in.room.Broadcast()
	}
	in.backlog = max(1, tuples)
}

func (in *inbox) total() tuple.ID {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.received
}

// appendEdges appends the edges of every waiting tuple to dst.
func (in *inbox) appendEdges(dst []acker.Edge) []acker.Edge {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, p := range in.queue {
		dst = append(dst, p.edges...)
	}
	return dst
}

// close abandons what is waiting, and wakes everyone.
func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
	in.filled.Broadcast()
	in.room.Broadcast()
}
