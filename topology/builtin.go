package topology

// A Builtin is what validation knows of a component that `use` can name.
type Builtin struct {
	Name string
	Kind Kind
	// Check validates c.Options and, where the built-in decides what it emits,
	// sets c.Outputs. It may read files but changes none, and calling it again
	// gives the same result. A nil Check means the built-in has no options.
	Check func(t *Topology, c *Component) Problems
}

// A Catalog lists the built-ins that a binary offers.
type Catalog []Builtin

// Options holds the keys of a component that belong to its built-in.
type Options map[string]Option

// An Option is a value as JSON would hold it, and where it was written.
type Option struct {
	Value any
	Pos   Pos
}
