// Package topology describes a stream-processing graph as plain data: its
// components, their streams and who subscribes to what. It also reads that
// graph from YAML, validates it and numbers its tasks. It runs nothing.
package topology

import (
	"cmp"
	"fmt"
	"time"
)

// DefaultStream is the stream meant wherever none is named.
const DefaultStream = "default"

// A Topology is a named graph of spouts and bolts.
type Topology struct {
	Name string
	// Dir is the children's working directory, and the base of relative paths.
	Dir        string
	Config     Config
	Components []*Component
	Pos        Pos
	Places     Places
}

// Component returns the component called name, or nil.
func (t *Topology) Component(name string) *Component {
	for _, c := range t.Components {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// Kind tells spouts from bolts.
type Kind int

// The kinds of component.
const (
	Spout Kind = iota
	Bolt
)

func (k Kind) String() string {
	if k == Spout {
		return "spout"
	}
	return "bolt"
}

// A Component is a spout or a bolt. Exactly one of Run and Use is set.
type Component struct {
	Name string
	Kind Kind

	// Run is the argv of a multilang program.
	Run []string
	// Env is added to that program's environment.
	Env map[string]string
	// Accelerate puts the stand-ins for Storm's libraries ahead of the program's own.
	Accelerate bool
	// NoActivate spares a spout program the activate and deactivate commands,
	// which some adapters do not know.
	NoActivate bool

	// Use names a built-in, and Options holds that built-in's own keys.
	Use     string
	Options Options

	Config Config
	// Parallelism is the number of tasks asked for; zero means one.
	// Topology.TaskCount applies the config keys that override it.
	Parallelism int
	// Tick is the period of a bolt's ticks; zero leaves it to the config.
	Tick time.Duration
	// Stateless declares that restarting a bolt's process loses nothing.
	Stateless bool

	Outputs []Stream
	Inputs  []Input
	Pos     Pos
	Places  Places
}

// String gives the form used in messages: bolt "count".
func (c *Component) String() string { return fmt.Sprintf("%s %q", c.Kind, c.Name) }

// Output returns the declared stream called name.
func (c *Component) Output(name string) (Stream, bool) {
	for _, s := range c.Outputs {
		if s.Name == name {
			return s, true
		}
	}
	return Stream{}, false
}

// A Stream is a named output and the names of its tuples' values.
type Stream struct {
	Name   string
	Fields []string
	Pos    Pos
}

// An Input subscribes a bolt to one stream of one component.
type Input struct {
	From     string
	Stream   string
	Grouping Grouping
	// Fields is the key of a Fields or PartialKey grouping. PartialKey
	// without fields uses the first value.
	Fields []string
	Pos    Pos
}

// Pos is a place in a topology file. It is zero for a graph built in code.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Places says where single keys were written, so that a message can give their
// line. A key that it lacks is reported at the start of its owner.
type Places struct {
	// Keys goes by the names in a topology file, such as "parallelism".
	Keys map[string]Pos
	// Config goes by config key.
	Config map[string]Pos
}

func (c *Component) keyPos(key string) Pos { return cmp.Or(c.Places.Keys[key], c.Pos) }
