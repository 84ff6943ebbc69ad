package file

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/polystorm/polystorm/adapters/internal/appendfile"
	"github.com/polystorm/polystorm/adapters/internal/jsonsink"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// Sink defines the bolt "file", which appends each tuple to a file as a line of
// JSON, and acks it once it is on disk.
func Sink() tuple.Definition {
	destination := jsonsink.Destination{
		Open:        openSink,
		Recoverable: func(err error) bool { return !errors.Is(err, syscall.EPIPE) },
	}
	return tuple.Definition{
		Name:    name,
		NewBolt: func() tuple.Bolt { return jsonsink.New(destination) },
		Check:   checkSink,
	}
}

type sinkOptions struct {
	Path string `yaml:"path"`
}

func openSink(ctx context.Context, task tuple.Task) (io.WriteCloser, error) {
	var options sinkOptions
	if err := task.Component.DecodeOptions(&options).Err(); err != nil {
		return nil, err
	}
	return appendfile.Open(ctx, resolve(task.Topology.Dir, options.Path))
}

func checkSink(t *topology.Topology, c *topology.Component) topology.Problems {
	var options sinkOptions
	problems := c.DecodeOptions(&options)
	if options.Path != "" {
		problems = append(problems, checkWritable(t, c, "path", options.Path)...)
	} else if len(problems) == 0 {
		problems.Addf(c.Pos, "%s needs the file to write, as in path: out.jsonl", c)
	}
	return append(problems, jsonsink.CheckNoOutputs(c)...)
}

// checkWritable checks the path of a file that c appends to, given as option key.
func checkWritable(t *topology.Topology, c *topology.Component, key, path string) (problems topology.Problems) {
	refuse := func(why string) topology.Problems {
		problems.Addf(c.OptionPos(key), "%s cannot write to %s %q, %s", c, key, path, why)
		return problems
	}
	full := resolve(t.Dir, path)
	info, err := os.Stat(full)
	switch {
	case path == stdinPath:
		return refuse("which stands for standard input; for standard output write /dev/stdout")
	case err == nil && info.IsDir() || strings.HasSuffix(path, "/"):
		return refuse("which is a directory; name a file in it")
	case err == nil && info.Mode()&os.ModeDevice != 0:
		return nil // what is written to a device is not read back
	}
	for _, source := range t.Components {
		if patternsOf(t, source).covers(full) {
			return refuse("because " + source.String() + " would read that back as input; write elsewhere, or narrow its path")
		}
	}
	return nil
}
