// Package flux reads and writes the YAML of Flux, Storm's own topology format.
//
// Flux describes Java objects: a class, its constructor's arguments, and methods
// to call on it. The loader knows what those mean for the shell wrappers and a
// few stock classes, and refuses the rest.
package flux

import (
	"fmt"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/polystorm/polystorm/topology"
)

// Options holds Flux's command-line options.
type Options struct {
	// Filter is the path of a properties file that fills in ${key}.
	Filter string
	// EnvFilter fills in ${ENV-NAME} from the environment.
	EnvFilter bool
	// Warn, if set, is told of whatever in the file has no effect.
	Warn func(string)
}

var fluxKey = regexp.MustCompile(`(?m)^(streams|includes|topologySource)\s*:|^[^#\n]*\bclassName["']?\s*:`)

// Is reports whether text is meant for Flux. It need not be valid YAML, which a
// file often is only after substitution.
func Is(text []byte) bool {
	text = []byte(decode(text))
	var top struct{ Spouts yaml.Node }
	_ = yaml.Unmarshal(text, &top) // The loader explains what is wrong.
	return top.Spouts.Kind != yaml.MappingNode && fluxKey.Match(text)
}

// Load reads and validates the Flux file at path. Its error is a
// topology.Problems that holds every mistake found.
func Load(path string, o Options, catalog topology.Catalog) (*topology.Topology, error) {
	l := &loader{Options: o}
	t := l.load(path, catalog)
	if len(l.problems) > 0 {
		l.problems.Sort()
		return nil, l.problems
	}
	return t, nil
}

// A loader turns one Flux file into a topology, and carries on past mistakes.
type loader struct {
	Options
	properties map[string]string
	problems   topology.Problems
	// objects holds what Flux calls components: Java objects for others to refer to.
	objects definitions
	// doubtful lists the spouts and bolts of which a mistake has been reported.
	doubtful []*topology.Component
	// partial says that a mistake may have hidden a part of the graph, which
	// then cannot be judged as a whole.
	partial bool
}

func (l *loader) load(path string, catalog topology.Catalog) *topology.Topology {
	if !l.readProperties() {
		return nil
	}
	place, err := newLayout(path)
	if err != nil {
		l.problems.Addf(topology.Pos{File: path}, "cannot find the topology's folder: %v", err)
		return nil
	}
	doc := l.readWithIncludes(path, place)
	if doc == nil {
		return nil
	}
	l.objects = doc.objects
	t := doc.topology
	l.adaptConfig(nil, t.Config, t.Places.Config)
	l.addComponents(t, doc)
	l.addStreams(t, doc)
	t.Dir = place.scriptDir(t.Components)
	l.checkScripts(t, place.scriptDirs())
	if !l.partial {
		l.problems = append(l.problems, t.ValidateAround(catalog, l.doubtful)...)
	}
	return t
}

// cleanly reports whether read finds no mistake.
func (l *loader) cleanly(read func()) bool {
	before := len(l.problems)
	read()
	return len(l.problems) == before
}

// gather is for reading that finds the graph's parts, where a mistake may hide some.
func (l *loader) gather(read func()) {
	if !l.cleanly(read) {
		l.partial = true
	}
}

func (l *loader) warnf(pos topology.Pos, format string, args ...any) {
	if l.Warn != nil {
		l.Warn(pos.String() + ": " + fmt.Sprintf(format, args...))
	}
}
