package topology

import (
	"fmt"
	"slices"
)

// A Builtin is what validation knows of a component that `use` can name.
type Builtin struct {
	Name string
	Kind Kind
	// Check validates c.Options and, where the built-in decides what it emits,
	// sets c.Outputs. It may read files but changes none, and calling it again
	// gives the same result. Components are checked in order, and their inputs
	// afterwards, so the rest of t may be incomplete or wrong.
	// A nil Check means the built-in has no options.
	Check func(t *Topology, c *Component) Problems
}

// A Catalog lists the built-ins that a binary offers.
type Catalog []Builtin

func (catalog Catalog) find(name string, kind Kind) (Builtin, bool) {
	for _, b := range catalog {
		if b.Name == name && b.Kind == kind {
			return b, true
		}
	}
	return Builtin{}, false
}

// explainMissing says why the catalog has nothing for c.
func (catalog Catalog) explainMissing(c *Component) string {
	var names []string
	for _, b := range catalog {
		if b.Kind == c.Kind {
			names = append(names, b.Name)
		} else if b.Name == c.Use {
			return fmt.Sprintf("%s uses %q, which is a %s; move it under %[3]ss", c, c.Use, b.Kind)
		}
	}
	if len(names) == 0 {
		return fmt.Sprintf("%s uses %q, but there are no built-in %ss; name a program with run", c, c.Use, c.Kind)
	}
	slices.Sort(names)
	return fmt.Sprintf("%s uses %q%s, but the built-in %ss are: %s", c, c.Use, DidYouMean(c.Use, names), c.Kind, list(names))
}

// Options holds the keys of a component that belong to its built-in.
type Options map[string]Option

// An Option is a value as JSON would hold it, and where it was written.
type Option struct {
	Value any
	Pos   Pos
	// spelled is Value with its scalars as a file spelled them, for options
	// that are text: a column called 2024_01 is not the number 202401.
	spelled any
}
