package tuple

import "github.com/polystorm/polystorm/topology"

// An ID names a tuple among the inputs of one bolt task. A task's inputs are
// numbered consecutively from 0, so ranges stand for many.
type ID uint64

// A Span is the inputs from First up to, and not including, End.
type Span struct{ First, End ID }

// Only returns the span of one input.
func Only(id ID) Span { return Span{id, id + 1} }

// An Origin is one stream of one task. Batches from it share one Origin.
type Origin struct {
	Component string
	Task      topology.TaskID
	Stream    string
	Fields    []string
}

// A Batch is tuples from one origin, on their way to one bolt task.
type Batch struct {
	Origin *Origin
	// First is the ID of row 0.
	First ID
	// Suspect marks tuples that descend from one record which has failed
	// repeatedly. A bolt that might fail their neighbours along with them
	// should process the batch alone.
	Suspect bool
	Rows
}

// Span returns the IDs of all the batch's tuples.
func (b *Batch) Span() Span { return Span{b.First, b.First + ID(b.Len())} }

// An Emission is tuples that a component emits on one stream.
type Emission struct {
	Stream string
	// Direct, unless zero, is the one task to send the tuples to.
	Direct topology.TaskID
	// Arity is the number of values in each row.
	Arity int
	Rows

	// Anchors, from a bolt, ties consecutive rows to the inputs they came from.
	// Rows past the last anchor are untracked.
	Anchors []Anchor

	// MessageIDs, from a spout, is empty or has one id per row. Each id gets
	// one Outcome; rows without are untracked.
	MessageIDs []uint64
	// Suspect, from a spout, marks records that have failed repeatedly. See
	// Batch.Suspect.
	Suspect bool

	// More says that the component is about to emit again, so that receivers need
	// not be woken yet. If it then does not, it must call Output.Flush.
	More bool
	// Defect, if set, says why the values could not be encoded. The host then
	// refuses the emission, and ignores the rows' text.
	Defect error
	// OnRouted, if set, is called once with the tasks that were chosen, before
	// Emit waits for any of them. It borrows the slice and must not call Output.
	OnRouted func([]topology.TaskID)
	// ByRow makes that slice the tasks of each row in turn, equally many for each.
	ByRow bool
}

// An Anchor ties the rows from the end of the previous anchor up to End to a
// span of inputs, which may be empty. Anchors with equal End apply to the same rows.
type Anchor struct {
	End    int
	Inputs Span
}

// Reset empties e and keeps its memory.
func (e *Emission) Reset() {
	e.Rows.Reset()
	*e = Emission{Rows: e.Rows, Anchors: e.Anchors[:0], MessageIDs: e.MessageIDs[:0]}
}
