// Package stock provides stand-ins for the small Java components that Storm
// ships for tests and examples, so that topologies which name them need no JVM.
package stock

import (
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// The names that `use` knows them by.
const (
	RandomWords = "random-words"
	CountWords  = "count-words"
	CountTuples = "count-tuples"
)

// Definitions returns all the stand-ins.
func Definitions() []tuple.Definition {
	return []tuple.Definition{
		{
			Name:     RandomWords,
			NewSpout: func() tuple.Spout { return tuple.Poll(&wordSpout{}) },
			Check:    emits("word"),
		},
		{
			Name:    CountWords,
			NewBolt: func() tuple.Bolt { return tuple.Each(wordCounter{}) },
			Check:   emits("word", "count"),
		},
		{
			Name:    CountTuples,
			NewBolt: func() tuple.Bolt { return tuple.Each(new(tupleCounter)) },
			Check:   emits("global-count"),
		},
	}
}

// emits returns the check of a component that has fixed fields and no options.
func emits(fields ...string) func(*topology.Topology, *topology.Component) topology.Problems {
	return func(_ *topology.Topology, c *topology.Component) topology.Problems {
		problems := c.DecodeOptions(&struct{}{})
		for _, s := range c.Outputs {
			if s.Name != topology.DefaultStream || !slices.Equal(s.Fields, fields) {
				problems.Addf(s.Pos, "%s uses %q, which always emits [%s]; remove its outputs", c, c.Use, strings.Join(fields, ", "))
				return problems
			}
		}
		c.Outputs = []topology.Stream{{Name: topology.DefaultStream, Fields: fields, Pos: c.Pos}}
		return problems
	}
}
