// Package acker tracks tuple trees in constant space per tree, by XOR.
//
// Each edge of a tree is folded into its sum twice, so the sum returns to zero
// just when nothing is left in flight, bar a chance of one in 2^64. The caller's
// duties, in order:
//
//  1. Open a tree, and Apply the edges of the spout's tuple before it is delivered.
//  2. Apply the edges of each anchored emit no later than the ack of its anchor.
//     Otherwise edges may come in any order.
//  3. Call Sweep at a steady rate, and between sweeps Touch the trees whose tuples
//     are known to be safe.
//
// A Tracker has no goroutine, clock or lock.
package acker

import (
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// An Outcome is a finished tree, with the time that Open was given.
type Outcome struct {
	tuple.Outcome
	Opened int64
}

// A Tracker follows the trees of one spout task. Methods that finish trees
// append their outcomes to dst. Unknown roots are ignored: their tree has
// finished, and its first outcome stands.
type Tracker struct {
	// trees is indexed by the low bits of a root. It is at most half full, and
	// Open skips serial numbers whose slot is taken, so nothing collides.
	trees   []tree
	pending int
	next    Root
	sweeps  uint32
}

type tree struct {
	root      Root // zero in a free slot
	sum       uint64
	messageID uint64
	opened    int64
	heardAt   uint32 // the value of sweeps at the last news
}

// New returns a tracker for a spout task.
func New(task topology.TaskID) *Tracker {
	return &Tracker{trees: make([]tree, 16), next: Root(task) << taskShift}
}

// Pending returns the number of unfinished trees.
func (t *Tracker) Pending() int { return t.pending }

// Open starts a tree.
func (t *Tracker) Open(messageID uint64, suspect bool, now int64) Root {
	if t.pending >= len(t.trees)/2 {
		t.grow()
	}
	for t.slot(t.next).root != 0 {
		t.next++
	}
	root := t.next
	t.next++
	if suspect {
		root |= suspectBit
	}
	*t.slot(root) = tree{root: root, messageID: messageID, opened: now, heardAt: t.sweeps}
	t.pending++
	return root
}

// Apply folds edges into their trees.
func (t *Tracker) Apply(dst []Outcome, edges []Edge) []Outcome {
	for _, e := range edges {
		if tr := t.slot(e.Root); tr.root == e.Root {
			tr.heardAt = t.sweeps
			if tr.sum ^= e.XOR; tr.sum == 0 {
				dst = t.finish(dst, tr, nil)
			}
		}
	}
	return dst
}

// Fail fails the trees of edges.
func (t *Tracker) Fail(dst []Outcome, edges []Edge, why *tuple.Failure) []Outcome {
	for _, e := range edges {
		if tr := t.slot(e.Root); tr.root == e.Root {
			dst = t.finish(dst, tr, why)
		}
	}
	return dst
}

// Touch restarts the timeout of the trees of edges.
func (t *Tracker) Touch(edges []Edge) {
	for _, e := range edges {
		if tr := t.slot(e.Root); tr.root == e.Root {
			tr.heardAt = t.sweeps
		}
	}
}

// Sweep marks the passing of time, and fails the trees of which there has been
// no news in more than patience sweeps.
func (t *Tracker) Sweep(dst []Outcome, patience uint32, why *tuple.Failure) []Outcome {
	t.sweeps++
	for i := 0; i < len(t.trees) && t.pending > 0; i++ {
		if tr := &t.trees[i]; tr.root != 0 && t.sweeps-tr.heardAt > patience {
			dst = t.finish(dst, tr, why)
		}
	}
	return dst
}

// Forget drops every pending tree, with no outcome.
func (t *Tracker) Forget() {
	clear(t.trees)
	t.pending = 0
}

func (t *Tracker) slot(root Root) *tree { return &t.trees[int(root)&(len(t.trees)-1)] }

func (t *Tracker) finish(dst []Outcome, tr *tree, why *tuple.Failure) []Outcome {
	tr.root = 0
	t.pending--
	return append(dst, Outcome{tuple.Outcome{MessageID: tr.messageID, Failure: why}, tr.opened})
}

func (t *Tracker) grow() {
	old := t.trees
	t.trees = make([]tree, 2*len(old))
	for _, tr := range old {
		if tr.root != 0 {
			*t.slot(tr.root) = tr
		}
	}
}
