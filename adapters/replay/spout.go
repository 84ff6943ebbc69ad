// Package replay makes a reliable spout of a tuple.Source.
//
// Every record is tracked, and kept until it is acked. One that fails is tried
// again with back-off while the rest flow, and is never dropped. After five
// failures it is hopeless, as is at once a record that cannot be decoded.
// Hopeless records go to the dead-letter file if there is one. Without one, a
// finite source aborts the run when nothing else is left to do, and an endless
// source keeps trying.
package replay

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/polystorm/polystorm/adapters/internal/appendfile"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// Config describes one task's input.
type Config struct {
	Source tuple.Source
	// Arity is the number of values in each of the source's rows.
	Arity int
	// Endless says that the source waits for more input when it has read all there is.
	Endless bool
	// DeadLetter, if set, is the path of the file that takes hopeless records.
	DeadLetter string
}

// NewSpout returns a spout that calls configure when it is opened.
func NewSpout(configure func(tuple.Task) (Config, error)) tuple.Spout {
	return &spout{configure: configure}
}

const remedy = "fix the cause, or set dead_letter: PATH to put such records aside and go on"

type spout struct {
	configure   func(tuple.Task) (Config, error)
	config      Config
	out         tuple.SpoutOutput
	reader      *reader
	ledger      *ledger
	deadLetters *appendfile.File // nil if there is none
	alarm       *time.Timer      // wakes the spout for the next retry
	aborted     bool

	fresh, retried, suspects tuple.Emission
}

func (s *spout) Open(ctx context.Context, task tuple.Task, out tuple.SpoutOutput) (err error) {
	if s.config, err = s.configure(task); err != nil {
		return err
	}
	if s.config.DeadLetter != "" {
		if s.deadLetters, err = appendfile.Open(ctx, s.config.DeadLetter); err != nil {
			return fmt.Errorf("cannot open the dead_letter file: %w", err)
		}
	}
	s.out = out
	s.reader = startReader(ctx, s.config.Source, out)
	s.ledger = newLedger(s.deadLetters != nil, s.reader.recycle)
	s.ledger.proven = s.config.Endless
	s.alarm = time.AfterFunc(maxDelay, s.reader.wake)
	s.alarm.Stop()
	return nil
}

func (s *spout) Next(limit int) tuple.Supply {
	if s.aborted {
		return tuple.Ended
	}
	if limit -= s.emitRetries(limit); limit == 0 {
		return tuple.More
	}
	if s.ledger.current == nil {
		if !s.ledger.makeRoom() {
			return s.whenFull()
		}
		c, ended := s.reader.poll()
		if ended {
			return s.atEnd()
		}
		if c == nil {
			return s.wait()
		}
		s.ledger.admit(c)
		s.reportHopeless()
	}
	if s.ledger.current != nil {
		s.ledger.takeFresh(&s.fresh, limit)
		s.emit(&s.fresh)
	}
	return tuple.More
}

func (s *spout) emitRetries(limit int) (emitted int) {
	if len(s.ledger.retries) == 0 {
		return 0
	}
	s.retried.Reset()
	s.suspects.Reset()
	s.suspects.Suspect = true
	s.ledger.takeRetries(&s.retried, &s.suspects, limit, time.Now())
	s.emit(&s.retried)
	s.emit(&s.suspects)
	return s.retried.Len() + s.suspects.Len()
}

func (s *spout) emit(e *tuple.Emission) {
	if e.Len() > 0 {
		e.Stream, e.Arity = topology.DefaultStream, s.config.Arity
		s.out.Emit(e)
	}
}

func (s *spout) whenFull() tuple.Supply {
	if s.ledger.isStuck() {
		if !s.config.Endless {
			return s.abort(s.stuckError(", too many to read on"))
		}
		s.out.Warn("paused", fmt.Sprintf("reading is paused because %d records keep failing; %s", s.ledger.hopeless, remedy))
	}
	return s.wait()
}

func (s *spout) atEnd() tuple.Supply {
	switch {
	case s.reader.err != nil:
		return s.abort(s.reader.err)
	case s.ledger.isStuck():
		return s.abort(s.stuckError(""))
	case len(s.ledger.retries) > 0:
		return s.wait()
	default:
		return tuple.Ended
	}
}

func (s *spout) wait() tuple.Supply {
	if due, waiting := s.ledger.retries.nextDue(); waiting {
		s.alarm.Reset(time.Until(due))
	}
	return tuple.Waiting
}

func (s *spout) abort(err error) tuple.Supply {
	s.aborted = true
	s.out.Abort(err)
	return tuple.Ended
}

func (s *spout) stuckError(consequence string) error {
	var message strings.Builder
	count, noun := s.ledger.hopeless, "records"
	if count == 1 {
		noun = "record"
	}
	fmt.Fprintf(&message, "%d %s could not be processed%s; %s", count, noun, consequence, remedy)
	examples := s.ledger.examples()
	for _, r := range examples {
		fmt.Fprintf(&message, "\n  %s", r)
	}
	if count > len(examples) {
		fmt.Fprintf(&message, "\n  and %d more", count-len(examples))
	}
	return errors.New(message.String())
}

func (s *spout) Finish(outcomes []tuple.Outcome) {
	s.ledger.finish(outcomes, time.Now())
	s.reportHopeless()
}

func (s *spout) reportHopeless() {
	records := s.ledger.takeHopeless()
	if len(records) == 0 {
		return
	}
	news := records[0].String()
	if len(records) > 1 {
		news += fmt.Sprintf(" (and %d more)", len(records)-1)
	}
	if s.deadLetters == nil {
		s.out.Warn("failing", news)
		return
	}
	if err := writeDeadLetters(s.deadLetters, records); err != nil {
		s.abort(fmt.Errorf("cannot add to the dead_letter file: %w\n  %s", err, news))
		return
	}
	s.out.Count("dead_letters", float64(len(records)))
	s.out.Warn("dead letter", fmt.Sprintf("put aside in %s: %s", s.config.DeadLetter, news))
}

func (s *spout) SetActive(bool) {}

func (s *spout) Close() error {
	s.alarm.Stop()
	s.reader.stop()
	if n := len(s.ledger.retries); n > 0 && !s.aborted {
		s.out.Warn("stopped", fmt.Sprintf("stopped with failed records still to be retried: %d", n))
	}
	if s.deadLetters != nil {
		return s.deadLetters.Close()
	}
	return nil
}
