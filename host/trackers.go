package host

import (
	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/tuple"
)

// trackers finds the tracker of any root. It is indexed by task number.
type trackers []*spoutTask

func (all trackers) apply(edges []acker.Edge) {
	all.each(edges, func(s *spoutTask, edges []acker.Edge) { s.outcomes = s.tracker.Apply(s.outcomes, edges) })
}

func (all trackers) fail(edges []acker.Edge, why *tuple.Failure) {
	all.each(edges, func(s *spoutTask, edges []acker.Edge) { s.outcomes = s.tracker.Fail(s.outcomes, edges, why) })
}

func (all trackers) touch(edges []acker.Edge) {
	all.each(edges, func(s *spoutTask, edges []acker.Edge) { s.tracker.Touch(edges) })
}

// each calls update, under the spout's lock, for each stretch of edges of one spout.
func (all trackers) each(edges []acker.Edge, update func(*spoutTask, []acker.Edge)) {
	for len(edges) > 0 {
		id, n := edges[0].Root.Task(), 1
		for n < len(edges) && edges[n].Root.Task() == id {
			n++
		}
		s := all[id]
		s.mu.Lock()
		update(s, edges[:n])
		s.unlockAndWake()
		edges = edges[n:]
	}
}
