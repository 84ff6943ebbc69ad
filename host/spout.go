package host

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/host/stats"
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/pace"
)

const (
	// defaultMaxPending bounds memory when bolts take tuples and hold them. It is
	// no lower because full queues already slow a spout, and a bolt that
	// batches must be able to fill its batch.
	defaultMaxPending = 1 << 16
	// spoutWait is how long one batch from a spout should wait for room downstream.
	spoutWait = 50 * time.Millisecond
)

// A spoutTask runs a spout and tracks its trees.
type spoutTask struct {
	task
	spout tuple.Spout
	wake  chan struct{}

	// mu guards the next three fields. It is never held while anything blocks.
	mu       sync.Mutex
	tracker  *acker.Tracker
	outcomes []acker.Outcome
	pace     pace.Pace

	// dry is true while the spout has ended or been stopped.
	dry  atomic.Bool
	idle atomic.Bool
	// taken and finished are scratch for reportOutcomes.
	taken    []acker.Outcome
	finished []tuple.Outcome
}

func (s *spoutTask) open(ctx context.Context) error { return s.spout.Open(ctx, s.Task, s) }
func (s *spoutTask) close() error                   { return s.spout.Close() }

// run drives the spout until it is dry and has no tree pending.
func (s *spoutTask) run(ctx context.Context) {
	select {
	case <-s.host.ready:
	case <-ctx.Done():
		return
	}
	if !s.host.stopping() {
		s.spout.SetActive(true)
		if s.produce() {
			return
		}
		s.spout.SetActive(false)
	}
	for s.reportOutcomes(); !s.settle(); s.reportOutcomes() {
		select {
		case <-s.wake:
		case <-s.host.outOfPatience:
			return
		case <-ctx.Done():
			return
		}
	}
}

// produce asks for tuples until the topology is stopped, or until the spout has
// ended for good, which it reports.
func (s *spoutTask) produce() (ended bool) {
	pause := time.NewTimer(0)
	defer pause.Stop()
	for !s.host.stopping() {
		s.reportOutcomes()
		supply := tuple.Waiting
		if limit := s.limit(); limit > 0 {
			supply = s.spout.Next(limit)
		}
		s.idle.Store(supply != tuple.More)
		if supply != tuple.Ended {
			s.dry.Store(false)
		} else if s.settle() {
			return true
		}
		var paused <-chan time.Time
		switch supply {
		case tuple.More:
			continue
		case tuple.Idle:
			pause.Reset(s.Settings.SpoutIdleWait)
			paused = pause.C
		}
		select {
		case <-s.wake:
		case <-paused:
		case <-s.host.stopped:
		}
	}
	return false
}

// settle marks the spout dry, and reports whether nothing is pending.
func (s *spoutTask) settle() bool {
	if !s.dry.Swap(true) {
		s.host.prompt()
	}
	return s.pending() == 0
}

func (s *spoutTask) pending() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tracker.Pending() + len(s.outcomes)
}

func (s *spoutTask) limit() int {
	room := cmp.Or(s.Settings.MaxSpoutPending, defaultMaxPending) - s.pending()
	s.mu.Lock()
	defer s.mu.Unlock()
	return min(room, s.pace.Size())
}

func (s *spoutTask) reportOutcomes() {
	s.mu.Lock()
	s.taken, s.outcomes = s.outcomes, s.taken[:0]
	s.mu.Unlock()
	if len(s.taken) == 0 {
		return
	}
	s.finished = s.finished[:0]
	now, acked := s.host.now(), 0
	s.stats.Time(func(h *stats.Histogram) {
		for _, o := range s.taken {
			s.finished = append(s.finished, o.Outcome)
			if o.Failure == nil {
				h.Add(time.Duration(now - o.Opened))
				acked++
			}
		}
	})
	s.stats.Acked.Add(uint64(acked))
	if acked < len(s.taken) {
		s.countFailures()
	}
	s.spout.Finish(s.finished)
}

func (s *spoutTask) countFailures() {
	counts := map[*tuple.Failure]int{}
	for _, o := range s.finished {
		if o.Failure != nil {
			counts[o.Failure]++
		}
	}
	for why, n := range counts {
		s.stats.Fail(why.String(), n)
	}
}

// Emit implements tuple.Output.
func (s *spoutTask) Emit(e *tuple.Emission) {
	s.sendMu.Lock()
	defer s.sendMu.Unlock()
	o, err := s.outlets.accept(e)
	if err != nil {
		why := s.refuse(e, err)
		if len(e.MessageIDs) == 0 {
			s.stats.Fail(why.Reason, e.Len())
			s.stats.Lost.Add(uint64(e.Len()))
		}
		s.finishAtOnce(e.MessageIDs, why)
		return
	}
	tracked := len(e.MessageIDs) > 0 && s.Settings.Tracking && len(o.subscriptions) > 0
	d := &s.router.descent
	if d.reset(); tracked {
		s.openTrees(d, e)
	} else {
		d.endLine(e.Len())
	}
	waited := s.send(o, e)
	s.mu.Lock()
	s.pace.Observe(e.Len(), waited)
	s.mu.Unlock()
	if !tracked {
		s.finishAtOnce(e.MessageIDs, nil)
	}
}

func (s *spoutTask) openTrees(d *descent, e *tuple.Emission) {
	now := s.host.now()
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, id := range e.MessageIDs {
		d.roots = append(d.roots, s.tracker.Open(id, e.Suspect, now))
		d.lines = append(d.lines, line{i + 1, i + 1})
	}
}

func (s *spoutTask) finishAtOnce(ids []uint64, why *tuple.Failure) {
	now := s.host.now()
	s.mu.Lock()
	for _, id := range ids {
		s.outcomes = append(s.outcomes, acker.Outcome{Outcome: tuple.Outcome{MessageID: id, Failure: why}, Opened: now})
	}
	s.unlockAndWake()
}

// unlockAndWake releases mu, and wakes the task if it has outcomes to report.
func (s *spoutTask) unlockAndWake() {
	due := len(s.outcomes) > 0
	s.mu.Unlock()
	if due {
		s.Wake()
	}
}

// Wake implements tuple.SpoutOutput.
func (s *spoutTask) Wake() { poke(s.wake) }

// Lost implements tuple.SpoutOutput.
func (s *spoutTask) Lost() {
	s.stats.Restarts.Add(1)
	s.mu.Lock()
	s.tracker.Forget()
	s.outcomes = s.outcomes[:0]
	s.mu.Unlock()
	s.Wake()
}

// sweep fails the trees whose tuples no task has vouched for.
func (s *spoutTask) sweep() {
	s.mu.Lock()
	s.outcomes = s.tracker.Sweep(s.outcomes, sweepsPerTimeout, s.failure("timed out, and no task holds its tuples"))
	s.unlockAndWake()
}

func (s *spoutTask) progress() progress {
	return progress{closed: s.closed.Load(), dry: s.dry.Load(), emitted: s.stats.Out.Load()}
}

func (s *spoutTask) addTo(c *stats.Component) {
	pending := s.pending()
	c.Add(&s.stats, s.state(pending > 0 || !s.idle.Load()), pending)
}
