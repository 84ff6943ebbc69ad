// Package jsonsink is the bolt behind the sinks that write a JSON object a line.
//
// Lines gather while the previous write is under way, and go out together in
// the next. So a slow write, such as one that ends in fsync, costs latency and
// not throughput.
package jsonsink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

const (
	// maxGathered is how many bytes may wait before Execute blocks.
	maxGathered = 4 << 20

	firstRetry = 50 * time.Millisecond
	maxRetry   = 2 * time.Second
)

// A Destination says where lines go.
type Destination struct {
	// Open is called once. Tuples are acked when a Write of their lines succeeds.
	Open func(context.Context, tuple.Task) (io.WriteCloser, error)
	// Recoverable says whether a failed write should be tried again, for as
	// long as it takes. Any other failure aborts the run.
	Recoverable func(error) bool
}

// CheckNoOutputs refuses outputs on a sink.
func CheckNoOutputs(c *topology.Component) (problems topology.Problems) {
	if len(c.Outputs) > 0 {
		problems.Addf(c.Outputs[0].Pos, "%s is a sink and emits nothing; remove its outputs", c)
	}
	return problems
}

// New returns a bolt that writes to a destination. It is a relay, so tuples
// that wait for a full disk do not time out.
func New(destination Destination) tuple.Relay {
	s := &sink{destination: destination, encoder: encoder{}, closed: make(chan error, 1)}
	s.changed.L = &s.mu
	return s
}

type sink struct {
	destination Destination
	encoder     encoder
	out         tuple.BoltOutput
	processed   atomic.Uint64 // changes only under mu
	closed      chan error    // the result of closing the destination

	mu       sync.Mutex
	changed  sync.Cond
	gathered []byte
	received tuple.ID // just past the last tuple in gathered
	// stopped means that nothing may block, or call out, any more. A write can
	// be stuck on a pipe for ever, so the goroutine in it may outlive the task.
	stopped bool
	stop    context.CancelFunc
	gaveUp  <-chan struct{}
}

func (s *sink) Open(ctx context.Context, task tuple.Task, out tuple.BoltOutput) error {
	w, err := s.destination.Open(ctx, task)
	if err != nil {
		return err
	}
	s.out, s.gaveUp = out, ctx.Done()
	ctx, s.stop = context.WithCancel(ctx)
	context.AfterFunc(ctx, s.markStopped)
	go func() {
		s.writeAll(ctx, w)
		s.closed <- w.Close()
	}()
	return nil
}

func (s *sink) Execute(batch *tuple.Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.await(func() bool { return len(s.gathered) < maxGathered }) {
		s.gathered = s.encoder.appendLines(s.gathered, batch)
		s.received = batch.Span().End
		s.changed.Broadcast()
	}
}

func (s *sink) Processed() tuple.ID { return tuple.ID(s.processed.Load()) }

func (s *sink) Signal(signal tuple.Signal) {
	if signal.Kind == tuple.End {
		s.flush()
	}
}

func (s *sink) Close() error {
	s.flush()
	s.markStopped()
	s.stop()
	select {
	case err := <-s.closed:
		return err
	case <-s.gaveUp:
		return nil
	}
}

func (s *sink) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.await(func() bool { return s.Processed() == s.received })
}

// await waits, with mu held, until ready is true. It reports false if the sink stopped.
func (s *sink) await(ready func() bool) bool {
	for !s.stopped && !ready() {
		s.changed.Wait()
	}
	return !s.stopped
}

func (s *sink) markStopped() { s.unlessStopped(func() { s.stopped = true }) }

func (s *sink) unlessStopped(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		change()
		s.changed.Broadcast()
	}
}

func (s *sink) writeAll(ctx context.Context, w io.Writer) {
	var lines []byte
	var broken error
	for {
		var span tuple.Span
		if lines, span = s.take(lines[:0]); len(lines) == 0 {
			return
		}
		if broken == nil {
			if broken = s.write(ctx, w, lines); errors.Is(broken, context.Canceled) {
				return
			} else if broken != nil {
				s.unlessStopped(func() { s.out.Abort(broken) })
			}
		}
		s.unlessStopped(func() {
			if broken != nil {
				s.out.Fail(broken.Error(), span) // so that the stop need not wait for them
			} else {
				s.out.Ack(span)
			}
			s.processed.Store(uint64(span.End))
		})
	}
}

// take waits for lines and swaps them for an empty buffer. It returns none once stopped.
func (s *sink) take(empty []byte) (lines []byte, span tuple.Span) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.await(func() bool { return len(s.gathered) > 0 }) {
		lines, s.gathered = s.gathered, empty
		s.changed.Broadcast()
	}
	return lines, tuple.Span{First: s.Processed(), End: s.received}
}

func (s *sink) write(ctx context.Context, w io.Writer, lines []byte) error {
	for pause := firstRetry; ; pause = min(2*pause, maxRetry) {
		n, err := w.Write(lines)
		if err == nil {
			return nil
		}
		if !s.destination.Recoverable(err) {
			return fmt.Errorf("cannot write any more output: %w", err)
		}
		lines = lines[n:]
		s.unlessStopped(func() {
			s.out.Warn("write", fmt.Sprintf("%v; input is held back, and writing resumes once that is put right", err))
		})
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Canceled
		}
	}
}
