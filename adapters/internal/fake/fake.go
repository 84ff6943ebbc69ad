// Package fake stands in for the host in the tests of built-ins.
package fake

import (
	"log/slog"
	"sync"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// Task returns the only task of c, which is the only component of a topology in dir.
func Task(dir string, c *topology.Component) tuple.Task {
	t := &topology.Topology{Dir: dir, Components: []*topology.Component{c}}
	return tuple.Task{Topology: t, Component: c, Count: 1, Log: slog.New(slog.DiscardHandler)}
}

// Component returns a built-in with the given options.
func Component(kind topology.Kind, use string, options map[string]any) *topology.Component {
	c := &topology.Component{Name: "it", Kind: kind, Use: use, Options: topology.Options{}}
	for key, value := range options {
		c.Options[key] = topology.Option{Value: value}
	}
	return c
}

// Batch returns rows, each written as in tuple.Rows, numbered from first.
func Batch(first tuple.ID, fields []string, rows ...string) *tuple.Batch {
	b := &tuple.Batch{Origin: &tuple.Origin{Fields: fields}, First: first}
	for _, row := range rows {
		b.Append(tuple.Row(row))
	}
	return b
}

// An Emitted is one tuple from a spout.
type Emitted struct {
	Row     string
	ID      uint64
	Suspect bool
}

// Calls is what a component has told its Output.
type Calls struct {
	Emitted       []Emitted
	Acked, Failed int
	Warnings      []string
	Counted       float64
	Aborted       error
}

// An Output records the calls of a spout or bolt.
type Output struct {
	// Woken has a value after Wake.
	Woken chan struct{}
	mu    sync.Mutex
	calls Calls
}

// NewOutput returns an Output that has had no calls.
func NewOutput() *Output { return &Output{Woken: make(chan struct{}, 1)} }

// Take returns the calls made since the last Take.
func (o *Output) Take() (calls Calls) {
	o.record(func() { calls, o.calls = o.calls, Calls{} })
	return calls
}

func (o *Output) record(change func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change()
}

// Emit implements tuple.Output.
func (o *Output) Emit(e *tuple.Emission) {
	o.record(func() {
		for i, id := range e.MessageIDs {
			o.calls.Emitted = append(o.calls.Emitted, Emitted{string(e.Row(i)), id, e.Suspect})
		}
	})
}

// Flush implements tuple.Output.
func (*Output) Flush() {}

// Warn implements tuple.Output.
func (o *Output) Warn(_, message string) {
	o.record(func() { o.calls.Warnings = append(o.calls.Warnings, message) })
}

// Count implements tuple.Output.
func (o *Output) Count(_ string, delta float64) { o.record(func() { o.calls.Counted += delta }) }

// Gauge implements tuple.Output.
func (*Output) Gauge(string, float64) {}

// Abort implements tuple.Output.
func (o *Output) Abort(err error) { o.record(func() { o.calls.Aborted = err }) }

// ForSpout returns the Output as a spout sees it.
func (o *Output) ForSpout() tuple.SpoutOutput { return spoutOutput{o} }

// ForBolt returns the Output as a bolt sees it.
func (o *Output) ForBolt() tuple.BoltOutput { return boltOutput{o} }

type spoutOutput struct{ *Output }

func (spoutOutput) Lost() {}

func (o spoutOutput) Wake() {
	select {
	case o.Woken <- struct{}{}:
	default:
	}
}

type boltOutput struct{ *Output }

func (boltOutput) Lost(string, tuple.ID) {}
func (boltOutput) SetBacklog(int)        {}

func (o boltOutput) Ack(spans ...tuple.Span) { o.record(func() { o.calls.Acked += length(spans) }) }

func (o boltOutput) Fail(_ string, spans ...tuple.Span) {
	o.record(func() { o.calls.Failed += length(spans) })
}

func length(spans []tuple.Span) (n int) {
	for _, span := range spans {
		n += int(span.End - span.First)
	}
	return n
}

// Drain runs an open spout until it has ended or aborted. Each tuple gets the
// outcome that judge gives it, where nil is an ack. Drain returns all the calls made.
func (o *Output) Drain(spout tuple.Spout, limit int, judge func(Emitted) *tuple.Failure) Calls {
	for seen := 0; ; {
		supply := spout.Next(limit)
		var fresh []Emitted
		o.record(func() { fresh, seen = o.calls.Emitted[seen:], len(o.calls.Emitted) })
		for _, e := range fresh {
			spout.Finish([]tuple.Outcome{{MessageID: e.ID, Failure: judge(e)}})
		}
		if len(fresh) == 0 && supply == tuple.Ended {
			return o.Take()
		} else if len(fresh) == 0 && supply == tuple.Waiting {
			<-o.Woken
		}
	}
}
