package host

import (
	"slices"

	"github.com/polystorm/polystorm/topology"
)

// A graph is the shape of a topology, as flow control and draining need it.
type graph struct {
	// stages has the components in groups that can all reach each other. Every
	// group comes after those that feed it.
	stages [][]*topology.Component
	// backEdges holds links whose removal leaves no cycle.
	backEdges map[link]bool
}

type link struct{ from, to string }

// newGraph runs Tarjan's search for strongly connected components, from the spouts.
func newGraph(t *topology.Topology) graph {
	g := graph{backEdges: map[link]bool{}}
	subscribers := map[string][]*topology.Component{}
	for _, c := range t.Components {
		for _, in := range c.Inputs {
			subscribers[in.From] = append(subscribers[in.From], c)
		}
	}

	type mark struct {
		order          int
		onPath, placed bool
	}
	marks := map[*topology.Component]*mark{}
	var unplaced []*topology.Component

	// visit returns the earliest order of any unplaced component that c can reach.
	var visit func(c *topology.Component) int
	visit = func(c *topology.Component) int {
		m := &mark{order: len(marks), onPath: true}
		marks[c] = m
		earliest, depth := m.order, len(unplaced)
		unplaced = append(unplaced, c)
		for _, next := range subscribers[c.Name] {
			if seen := marks[next]; seen == nil {
				earliest = min(earliest, visit(next))
			} else if !seen.placed {
				earliest = min(earliest, seen.order)
				if seen.onPath {
					g.backEdges[link{c.Name, next.Name}] = true
				}
			}
		}
		m.onPath = false
		if earliest == m.order {
			stage := slices.Clone(unplaced[depth:])
			for _, member := range stage {
				marks[member].placed = true
			}
			g.stages, unplaced = append(g.stages, stage), unplaced[:depth]
		}
		return earliest
	}
	for _, c := range t.Components {
		if c.Kind == topology.Spout {
			visit(c)
		}
	}
	slices.Reverse(g.stages)
	return g
}
