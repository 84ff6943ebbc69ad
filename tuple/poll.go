package tuple

import (
	"context"
	"time"

	"github.com/polystorm/polystorm/tuple/pace"
)

// A Producer is a spout that is asked for tuples. It may also be an Opener, a
// Finisher or an io.Closer.
type Producer interface {
	// Produce emits at most limit tuples, without waiting for any, and says
	// when to ask again: More, Idle or Ended.
	Produce(limit int, out *Emitter) Supply
}

// A Finisher learns the fate of each tuple that it emitted with Emitter.Track.
// To replay one, it emits it from a later Produce.
type Finisher interface{ Finish(Outcome) }

// Poll makes a Spout of a Producer.
func Poll(p Producer) Spout { return &pollSpout{producer: p, pace: pace.New(burst)} }

// burst is about how long calls of Produce go on before their tuples are sent.
const burst = time.Millisecond

type pollSpout struct {
	producer Producer
	emitter  Emitter
	pace     pace.Pace
}

func (s *pollSpout) Open(ctx context.Context, task Task, out SpoutOutput) error {
	s.emitter.out = out
	return openIfOpener(ctx, s.producer, task, out)
}

func (s *pollSpout) Next(limit int) Supply {
	started, supply := time.Now(), More
	limit, s.emitter.emitted = min(limit, s.pace.Size()), 0
	for calls := 0; supply == More && max(calls, s.emitter.emitted) < limit; calls++ {
		supply = s.producer.Produce(limit-s.emitter.emitted, &s.emitter)
		s.emitter.discard()
	}
	s.pace.Observe(s.emitter.emitted, time.Since(started))
	s.emitter.flush()
	return supply
}

func (s *pollSpout) Finish(outcomes []Outcome) {
	if finisher, ok := s.producer.(Finisher); ok {
		for _, outcome := range outcomes {
			finisher.Finish(outcome)
		}
	}
}

func (s *pollSpout) SetActive(bool) {}

func (s *pollSpout) Close() error { return closeIfCloser(s.producer) }
