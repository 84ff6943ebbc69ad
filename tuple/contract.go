// Package tuple defines batches of encoded tuples, and the contract between the
// host and everything it runs: child processes, built-ins and users' Go code.
//
// The host calls a Spout's or Bolt's methods from one goroutine. A component may
// call its Output from any goroutine at any time between Open and the return of
// Close; calls take effect in the order they are made. Slices and batches passed
// in either direction are borrowed until the call returns.
//
// Batches and signals reach a bolt first in, first out from each sending task,
// across all its streams.
//
// Most Go components need not implement the contract itself: see Each and Poll.
package tuple

import (
	"context"
	"log/slog"

	"github.com/polystorm/polystorm/topology"
)

// A Bolt consumes tuples. It owes each one an Ack or a Fail, at any later time.
type Bolt interface {
	// Open returns once the bolt is ready for input. ctx ends when the host gives
	// up on the task: from then on no method may block. If Open fails, the
	// topology does not start and Close is not called.
	Open(ctx context.Context, task Task, out BoltOutput) error
	// Execute takes a batch. Blocking here slows those upstream.
	Execute(*Batch)
	// Signal takes a signal. A bolt must ignore kinds that it does not know.
	Signal(Signal)
	// Close releases what the bolt owns.
	Close() error
}

// A Relay is a Bolt whose Execute only passes tuples on, to be processed later.
// Other bolts have processed a batch when Execute returns. The message timeout
// starts only once a tuple has been processed, and draining waits for that.
type Relay interface {
	Bolt
	// Processed returns the lowest ID not yet processed. It must not block, and
	// is called from any goroutine.
	Processed() ID
}

// A Signal is an event that reaches a bolt in order with its tuples.
type Signal struct {
	Kind SignalKind
	// Last, on a Tick, says that the input is drained. An End follows.
	Last bool
	// Again, on an End, says that no tuple has come since the previous End.
	Again bool
}

// SignalKind says what a Signal means.
type SignalKind int

const (
	// Tick comes periodically, to bolts that asked for it.
	Tick SignalKind = iota
	// End says that everything upstream has run dry or been stopped, so the
	// bolt should emit and ack what it holds. A Relay returns from it only once
	// it, and all before it, has been processed. If tuples fail after that,
	// their replays arrive, and then another End.
	End
)

// A Spout produces tuples.
type Spout interface {
	// Open is like Bolt.Open.
	Open(ctx context.Context, task Task, out SpoutOutput) error
	// Next asks for at most limit more tuples, where limit is at least one. It
	// should not wait for them, since that delays Finish.
	Next(limit int) Supply
	// Finish reports tracked tuples whose trees have completed or failed. It is
	// called while inactive too. Replaying is the spout's business.
	Finish([]Outcome)
	// SetActive(true) precedes the first Next. No Next follows SetActive(false).
	SetActive(bool)
	// Close releases what the spout owns.
	Close() error
}

// Supply is a spout's answer to Next: when to ask again. The host also asks
// after every Finish and SpoutOutput.Wake.
type Supply int

const (
	// More asks for another Next at once.
	More Supply = iota
	// Idle asks for another Next after a short pause.
	Idle
	// Waiting promises a call of SpoutOutput.Wake when there is more.
	Waiting
	// Ended says there will be no more, unless a failure needs a replay.
	Ended
)

// An Outcome is the fate of one tracked spout tuple.
type Outcome struct {
	MessageID uint64
	// Failure is nil if the whole tree was acked. The spout may keep it.
	Failure *Failure
}

// A Failure says where and why a tree failed.
type Failure struct {
	// Place names a task, as in: bolt "count" task 4.
	Place  string
	Reason string
}

func (f *Failure) String() string { return f.Place + ": " + f.Reason }

// Output is the part of the host that spouts and bolts both call.
type Output interface {
	// Emit routes tuples, then blocks while a destination is full. An emission
	// that does not fit the component's declared streams is refused: that is
	// reported, and the trees it belongs to fail.
	Emit(*Emission)
	// Flush wakes the receivers of emissions that had More set.
	Flush()
	// Warn logs a problem, but only now and then for any one topic. Topics come
	// from a small fixed set.
	Warn(topic, message string)
	// Count adds to the named metric, and Gauge sets it. Both create it at need.
	Count(name string, delta float64)
	Gauge(name string, value float64)
	// Abort stops the topology, as a first interrupt does, and makes its run fail.
	Abort(error)
}

// BoltOutput is the host, as a bolt sees it.
type BoltOutput interface {
	Output
	// Ack finishes inputs. The first verdict on an input stands.
	Ack(...Span)
	// Fail finishes inputs and fails their trees. The reason is one line.
	Fail(reason string, inputs ...Span)
	// Lost says that the process behind the bolt has died, and with it its
	// memory and every unfinished input below end.
	Lost(reason string, end ID)
	// SetBacklog says how many tuples are worth queueing for the bolt. A slow
	// bolt lowers it, so that little waits and stopping is quick.
	SetBacklog(tuples int)
}

// SpoutOutput is the host, as a spout sees it.
type SpoutOutput interface {
	Output
	// Wake asks for a Next. It never blocks.
	Wake()
	// Lost says that the process behind the spout has died. Trees still pending
	// are forgotten, and get no Outcome.
	Lost()
}

// Task tells a component where it runs. All it points to is read-only.
type Task struct {
	Topology  *topology.Topology
	Numbering topology.Numbering
	Component *topology.Component
	Settings  topology.Settings
	// RunID names this run of the topology, as Storm's storm.id does.
	RunID string
	ID    topology.TaskID
	// Index is the task's place, from 0, among the component's Count tasks.
	Index, Count int
	// Log marks each record with the task.
	Log *slog.Logger
}
