package shell

import (
	"context"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
)

// A spout passes the host's commands to a child, and its emits back.
type spout struct {
	supervisor
	host tuple.SpoutOutput

	// The fields below are guarded by the supervisor's lock.
	dialect spoutDialect
	// active is what the host wants, and activated what the child has been told.
	active, activated bool
	// firstID is where the current child's message ids start, so that it never
	// hears of a predecessor's.
	firstID  uint64
	outcomes []tuple.Outcome
	frames   []byte

	// nextID is past the highest message id so far. It belongs to the goroutine
	// that serves children.
	nextID uint64
}

// A spoutDialect talks to one child of a spout. Its methods are called under the
// lock, except for handle.
type spoutDialect interface {
	next(limit int) tuple.Supply
	// finish gets message ids counted from the child's first.
	finish([]tuple.Outcome)
	setActive(bool)
	handle(*multilang.Message) bool
	heartbeat() (owed string)
}

// Open implements tuple.Spout.
func (s *spout) Open(ctx context.Context, task tuple.Task, out tuple.SpoutOutput) error {
	s.host = out
	return s.open(ctx, s, task, out)
}

// Next implements tuple.Spout.
func (s *spout) Next(limit int) tuple.Supply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.prepare() {
		return tuple.Waiting
	}
	return s.dialect.next(limit)
}

// Finish implements tuple.Spout.
func (s *spout) Finish(outcomes []tuple.Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outcomes = s.outcomes[:0]
	for _, o := range outcomes {
		if o.MessageID >= s.firstID {
			s.outcomes = append(s.outcomes, tuple.Outcome{MessageID: o.MessageID - s.firstID, Failure: o.Failure})
		}
	}
	if s.ready && len(s.outcomes) > 0 {
		s.dialect.finish(s.outcomes)
	}
}

// SetActive implements tuple.Spout.
func (s *spout) SetActive(active bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.active = active
	s.prepare()
}

// prepare tells the child whether it is active, and reports whether it is ready
// for other commands.
func (s *spout) prepare() bool {
	for s.ready && s.activated != s.active {
		s.activated = s.active
		s.dialect.setActive(s.active)
	}
	return s.ready
}

func (s *spout) begin(c *child) {
	s.activated, s.firstID = false, s.nextID
	if c.batched {
		s.dialect = &batchSpout{spout: s, child: c}
	} else {
		s.dialect = newStormSpout(s, c)
	}
}

func (s *spout) handle(c *child, m *multilang.Message) bool {
	return c.greeted && s.dialect.handle(m)
}

// emit passes on an emission whose message ids count from the child's first.
func (s *spout) emit(c *child, e *multilang.Emission) {
	for i := range e.MessageIDs {
		e.MessageIDs[i] += s.firstID
	}
	if n := len(e.MessageIDs); n > 0 {
		s.nextID = max(s.nextID, e.MessageIDs[n-1]+1)
	}
	c.emit(e)
}

func (s *spout) heartbeat() (owed string) { return s.dialect.heartbeat() }

func (s *spout) lost(string) { s.host.Lost() }
