package script

import (
	"errors"
	"path/filepath"

	"github.com/polystorm/polystorm/topology"
)

// read returns the validated topology of d, with its positions in the user's code.
func (d *document) read(catalog topology.Catalog) (*topology.Topology, error) {
	path, err := filepath.Abs(d.script)
	if err != nil {
		return nil, problem(topology.Pos{File: d.script}, "cannot load it: %v", err)
	}
	t, err := topology.Parse(path, d.text)
	if problems, ok := errors.AsType[topology.Problems](err); ok {
		for i := range problems {
			problems[i].Pos = d.locate(problems[i].Pos.Line)
		}
		return nil, problems
	}
	t.Pos, t.Places = d.locate(t.Pos.Line), topology.Places{}
	for _, c := range t.Components {
		c.Pos, c.Places = d.locate(c.Pos.Line), topology.Places{}
		for i := range c.Inputs {
			c.Inputs[i].Pos = c.Pos
		}
		for i := range c.Outputs {
			c.Outputs[i].Pos = c.Pos
		}
		for key, option := range c.Options {
			option.Pos = c.Pos
			c.Options[key] = option
		}
	}
	if err := t.Validate(catalog).Err(); err != nil {
		return nil, err
	}
	return t, nil
}
