package acker

import "github.com/polystorm/polystorm/topology"

// A Root names a tuple tree, and says where it is tracked:
//
//	bits 63-48  the spout's task
//	bit  47     set if the spout's record is suspect
//	bits 46-0   a serial number, which a task never reuses
type Root uint64

const (
	taskShift  = 48
	suspectBit = 1 << 47
)

// Task returns the spout task that tracks the tree.
func (r Root) Task() topology.TaskID { return topology.TaskID(r >> taskShift) }

// Suspect reports whether the tree's record has failed repeatedly.
func (r Root) Suspect() bool { return r&suspectBit != 0 }

// An Edge is a random value that stands for tuples in flight in one tree. The
// tracker is told of it twice: when they are sent and when they are finished.
type Edge struct {
	Root Root
	XOR  uint64
}

// A Fold gathers edges for trackers, merging neighbours of the same tree.
type Fold []Edge

// Add folds e in.
func (f *Fold) Add(e Edge) {
	if last := len(*f) - 1; last >= 0 && (*f)[last].Root == e.Root {
		(*f)[last].XOR ^= e.XOR
		return
	}
	*f = append(*f, e)
}
