// Package streamparse loads a streamparse project as it stands: its config.json,
// and one of the topologies that it defines in Python.
//
// Of an environment it reads only what concerns the topology itself. The hosts
// that config.json names are never contacted.
package streamparse

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/polystorm/polystorm/adapters/script"
	"github.com/polystorm/polystorm/topology"
)

// Options holds the choices that streamparse's own command line offers.
type Options struct {
	// Name picks a topology, and Environment an entry of envs. Either may be
	// empty if the project has only one.
	Name, Environment string
	// Rename, if set, replaces the name that the topology has from its file.
	Rename string
	// Overrides are config entries of the form key=value, with the value in YAML.
	Overrides []string
	// Command starts the interpreter that imports the topology.
	Command script.Command
	// Warn, if set, hears of what will not run quite as it is written.
	Warn func(string)
}

// Is reports whether path is a project's folder, its config.json, or one of its
// topology files.
func Is(path string) bool {
	_, ok := findProject(path)
	return ok
}

// Load returns the validated topology that path and o select. Its error is a
// topology.Problems.
func Load(ctx context.Context, path string, o Options, catalog topology.Catalog) (*topology.Topology, error) {
	l := &loader{Options: o}
	p, ok := findProject(path)
	if !ok {
		l.problems.Addf(topology.Pos{File: path}, "this is not a streamparse project; name the folder that holds %s", configName)
		return nil, l.problems
	}
	settings, err := readSettings(p.config)
	if err != nil {
		return nil, err
	}
	env := l.chooseEnvironment(settings)
	file, src := l.chooseTopology(p, settings)
	if file == "" {
		return nil, l.problems
	}
	class, err := describe(ctx, o.Command, filepath.Dir(p.config), src, file)
	if err != nil {
		return nil, append(l.problems, asProblems(file, err)...)
	}
	if len(class.Others) > 0 {
		l.warnf(class.pos(class.Line), "running %s, the first topology in the file, and not %s; give each a file of its own",
			class.Name, strings.Join(class.Others, ", "))
	}

	t := &topology.Topology{Name: cmp.Or(o.Rename, stem(file)), Dir: src, Pos: class.pos(class.Line)}
	l.msgpack = l.usesMsgpack(settings, env, class)
	l.configure(t, env, class)
	for _, s := range class.Specs {
		t.Components = append(t.Components, l.component(class, s, env.name))
	}
	if err := append(l.problems, t.ValidateAround(catalog, l.refused)...).Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// A loader carries on past mistakes, so that the user sees them all at once.
type loader struct {
	Options
	problems topology.Problems
	refused  []*topology.Component
	msgpack  bool
}

func (l *loader) warnf(pos topology.Pos, format string, args ...any) {
	if l.Warn != nil {
		l.Warn(pos.String() + ": " + fmt.Sprintf(format, args...))
	}
}
