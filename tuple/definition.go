package tuple

import "github.com/polystorm/polystorm/topology"

// A Definition is a component that a topology can name with `use`. It has one
// of NewSpout and NewBolt, which is called once for each task.
type Definition struct {
	Name     string
	NewSpout func() Spout
	NewBolt  func() Bolt
	// Check is as in topology.Builtin.
	Check func(*topology.Topology, *topology.Component) topology.Problems
}

func (d Definition) kind() topology.Kind {
	if d.NewSpout != nil {
		return topology.Spout
	}
	return topology.Bolt
}

// A Library is a set of definitions. A spout and a bolt may share a name.
type Library []Definition

// Catalog returns what validation needs to know of the library.
func (l Library) Catalog() topology.Catalog {
	catalog := make(topology.Catalog, len(l))
	for i, d := range l {
		catalog[i] = topology.Builtin{Name: d.Name, Kind: d.kind(), Check: d.Check}
	}
	return catalog
}

// Define returns the definition that c uses, if the library has it.
func (l Library) Define(c *topology.Component) (Definition, bool) {
	for _, d := range l {
		if d.Name == c.Use && d.kind() == c.Kind {
			return d, true
		}
	}
	return Definition{}, false
}
