// Package script loads topologies that are written in Python or Ruby.
//
// The script is run once with POLYSTORM_DESCRIBE naming a file, to which its SDK
// writes the structure of a YAML topology as JSON, along with the line on which
// each component was made. Package topology then judges it like any other.
package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/polystorm/polystorm/topology"
)

// Is reports whether path is named like a script that Load can run.
func Is(path string) bool {
	_, ok := languages[filepath.Ext(path)]
	return ok
}

// Load runs the script at path, and returns the validated topology that it
// builds. Its error is a topology.Problems with the script's own files and lines.
func Load(ctx context.Context, path string, command Command, catalog topology.Catalog) (*topology.Topology, error) {
	if !Is(path) {
		return nil, problem(topology.Pos{File: path}, "a topology in code must be a .py or .rb file")
	}
	if _, err := os.Stat(path); err != nil {
		return nil, problem(topology.Pos{File: path}, "cannot read the topology: %v", errors.Unwrap(err))
	}
	language := languages[filepath.Ext(path)]
	description, err := Describe(ctx, command, Request{
		File:   path,
		Argv:   []string{language.interpreter, filepath.Base(path)},
		Dir:    filepath.Dir(path),
		Remedy: "end it with " + language.lastLine + ", or if it is a spout or bolt, name the topology that uses it",
	})
	if err != nil {
		return nil, err
	}
	doc, err := newDocument(path, description)
	if err != nil {
		return nil, problem(topology.Pos{File: path}, "cannot read the script's account of its topology: %v; use the SDK that comes with this polystorm", err)
	}
	return topology.LoadGenerated(doc.script, doc.text, doc.locate, catalog)
}

func problem(pos topology.Pos, format string, args ...any) error {
	var problems topology.Problems
	problems.Addf(pos, format, args...)
	return problems
}
