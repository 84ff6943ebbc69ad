package tuple

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"time"

	"github.com/polystorm/polystorm/tuple/pace"
)

// A Tuple is one input. It and its values are valid until Process returns.
type Tuple struct {
	Origin *Origin
	row    Row
}

// Value returns value i, or nil if the tuple has no such value.
func (t Tuple) Value(i int) Value {
	if i < 0 || i >= len(t.Origin.Fields) {
		return nil
	}
	return t.row.Value(i, len(t.Origin.Fields))
}

// Field returns the value of the named field, or nil if there is none.
func (t Tuple) Field(name string) Value { return t.Value(slices.Index(t.Origin.Fields, name)) }

// A Processor is a bolt that handles one tuple at a time. It may also be an
// Opener, a Ticker, an Ender or an io.Closer.
type Processor interface {
	// Process handles one tuple. Returning nil acks it; an error or a panic
	// fails it. It may arrive again, so make side effects repeatable.
	Process(t Tuple, out *Emitter) error
}

// An Opener is called before anything else. An error stops the topology from starting.
type Opener interface {
	Open(ctx context.Context, task Task, host Output) error
}

// A Ticker is called on every tick. What it emits is untracked.
type Ticker interface{ Tick(out *Emitter) }

// An Ender is called when the input has ended: see End. What it emits is untracked.
type Ender interface{ End(out *Emitter) }

// Each makes a Bolt of a Processor.
func Each(p Processor) Bolt { return &eachBolt{processor: p, pace: pace.New(holdBack)} }

// holdBack is about the longest that finished output waits for more to join it.
const holdBack = 20 * time.Millisecond

type eachBolt struct {
	processor Processor
	out       BoltOutput
	emitter   Emitter
	pace      pace.Pace
}

func (b *eachBolt) Open(ctx context.Context, task Task, out BoltOutput) error {
	b.out, b.emitter.out = out, out
	out.SetBacklog(b.pace.Size())
	return openIfOpener(ctx, b.processor, task, out)
}

func (b *eachBolt) Execute(batch *Batch) {
	for lo := 0; lo < batch.Len(); {
		started := time.Now()
		hi, err := b.process(batch, lo, min(batch.Len(), lo+b.pace.Size()))
		b.emitter.discard()
		b.emitter.flush()
		b.out.Ack(Span{batch.First + ID(lo), batch.First + ID(hi)})
		if err != nil {
			b.out.Fail(err.Error(), Only(batch.First+ID(hi)))
			hi++
		}
		b.pace.Observe(hi-lo, time.Since(started))
		b.out.SetBacklog(2 * b.pace.Size())
		lo = hi
	}
}

// process handles rows up to hi, and returns hi or the first row that failed.
func (b *eachBolt) process(batch *Batch, lo, hi int) (row int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
			b.out.Warn("panic", fmt.Sprintf("%v\n%s", err, debug.Stack()))
		}
	}()
	for row = lo; row < hi; row++ {
		b.emitter.anchor = Only(batch.First + ID(row))
		if err := b.processor.Process(Tuple{batch.Origin, batch.Row(row)}, &b.emitter); err != nil {
			return row, err
		}
		b.emitter.discard()
	}
	return hi, nil
}

func (b *eachBolt) Signal(s Signal) {
	b.emitter.anchor = Span{}
	if ticker, ok := b.processor.(Ticker); ok && s.Kind == Tick {
		ticker.Tick(&b.emitter)
	}
	if ender, ok := b.processor.(Ender); ok && s.Kind == End && !s.Again {
		ender.End(&b.emitter)
	}
	b.emitter.discard()
	b.emitter.flush()
}

func (b *eachBolt) Close() error { return closeIfCloser(b.processor) }

func openIfOpener(ctx context.Context, component any, task Task, out Output) error {
	if opener, ok := component.(Opener); ok {
		return opener.Open(ctx, task, out)
	}
	return nil
}

func closeIfCloser(component any) error {
	if closer, ok := component.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
