// Package file provides the file source and the file sink.
//
// In the source, bytes pass through a splitter, a charset and a format, which
// together are a parser and do no I/O. A finite source pushes each file through
// one once; a follower does so as files grow. Package replay does the rest.
package file

import (
	"io"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/polystorm/polystorm/adapters/replay"
	"github.com/polystorm/polystorm/tuple"
)

// name is what `use` calls both the source and the sink.
const name = "file"

// Source defines the spout "file". The path "-" reads stdin.
func Source(stdin io.Reader) tuple.Definition {
	configure := func(task tuple.Task) (replay.Config, error) { return configure(task, stdin) }
	return tuple.Definition{
		Name:     name,
		NewSpout: func() tuple.Spout { return replay.NewSpout(configure) },
		Check:    checkSource,
	}
}

func configure(task tuple.Task, stdin io.Reader) (replay.Config, error) {
	s, problems := readSpec(task.Topology, task.Component)
	if len(problems) > 0 {
		return replay.Config{}, problems
	}
	s.absences = &absences{log: task.Log}
	config := replay.Config{Arity: len(s.fields), Endless: s.Follow}
	if s.DeadLetter != "" {
		config.DeadLetter = resolve(task.Topology.Dir, s.DeadLetter)
	}
	switch {
	case !s.Follow:
		inputs, problems := s.inputs(task.Component)
		if len(problems) > 0 {
			return replay.Config{}, problems
		}
		// A file's owner depends on its name alone, so tasks agree on it even if
		// a file appears between their listings.
		inputs = slices.DeleteFunc(inputs, func(in input) bool {
			return xxhash.Sum64String(s.paths.name(in.path))%uint64(task.Count) != uint64(task.Index)
		})
		config.Source = &finite{spec: s, inputs: inputs, stdin: stdin}
	case task.Index == 0:
		config.Source = newFollower(s, task.Log)
	default:
		// Rotation moves data from name to name, so one task must see them all.
		config.Source = &finite{spec: s}
	}
	return config, nil
}
