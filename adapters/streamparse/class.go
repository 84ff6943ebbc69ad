package streamparse

import (
	"context"
	_ "embed" // for describeProgram
	"path/filepath"

	"github.com/polystorm/polystorm/adapters/script"
	"github.com/polystorm/polystorm/topology"
)

const interpreter = "python3"

//go:embed describe.py
var describeProgram string

// A topologyClass is what describe.py reports of a Topology class.
type topologyClass struct {
	file string

	Name string
	// Others names the further topologies in the file.
	Others           []string
	Line, ConfigLine int
	Config           topology.Config
	Specs            []spec
	// StandIn says that its components will run on the stand-in for pystorm.
	StandIn bool
}

func (c *topologyClass) pos(line int) topology.Pos { return topology.Pos{File: c.file, Line: line} }

// A spec is one component. It has either Command or Java.
type spec struct {
	Name            string
	Line            int
	Spout           bool
	Command, Script string
	Java            string
	// Par is the parallelism, unless ParByEnvironment is set.
	Par              int
	ParByEnvironment map[string]int
	Config           topology.Config
	Outputs          []stream
	Inputs           []input
}

type stream struct {
	Name   string
	Fields []string
	Direct bool
}

type input struct {
	From, Stream string
	// Grouping is the member that is set in Storm's union of groupings.
	Grouping string
	Fields   []string
	Java     string
}

// describe imports file in the project's own interpreter, from the folder that sparse would be run in.
func describe(ctx context.Context, command script.Command, root, src, file string) (*topologyClass, error) {
	path, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	description, err := script.Describe(ctx, command, script.Request{
		File:   file,
		Argv:   []string{interpreter, "-c", describeProgram, src, path},
		Dir:    root,
		Remedy: "define a subclass of streamparse.Topology in it",
	})
	if err != nil {
		return nil, err
	}
	class := &topologyClass{file: file}
	return class, decodeJSON(description, class)
}
