package shell

import (
	"slices"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/topology"
)

// replies tells a child where its tuples went. It belongs to the goroutine that serves the child.
type replies struct {
	stdin *outbox
	// history is nil unless the child asked for one.
	history *history

	emission *multilang.Emission
	// onRouted is the method routed, bound once so that emits do not allocate.
	onRouted func([]topology.TaskID)
	frame    []byte
}

func newReplies(stdin *outbox) *replies {
	r := &replies{stdin: stdin}
	r.onRouted = r.routed
	return r
}

// prepare arranges for whatever must follow the routing of e.
func (r *replies) prepare(e *multilang.Emission) {
	if e.Reply != multilang.NoReply || r.history != nil {
		r.emission, e.OnRouted = e, r.onRouted
		e.ByRow = e.Reply == multilang.TasksOfEach || r.history != nil
	}
}

func (r *replies) routed(tasks []topology.TaskID) {
	e := r.emission
	if r.history != nil {
		r.history.add(e.Len(), tasks)
	}
	switch {
	case e.Reply == multilang.NoReply:
	case e.Reply == multilang.TasksOfAll && e.ByRow && e.Len() > 1:
		r.send(slices.Compact(slices.Sorted(slices.Values(tasks))))
	default:
		r.send(tasks)
	}
}

// recall answers a question about an earlier tuple.
func (r *replies) recall(tuple uint64) {
	if r.history == nil {
		r.send(forgotten)
	} else {
		r.send(r.history.tasksOf(tuple))
	}
}

func (r *replies) send(tasks []topology.TaskID) {
	r.frame = multilang.AppendTaskIDs(r.frame[:0], tasks)
	r.stdin.send(r.frame)
}
