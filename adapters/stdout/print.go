// Package stdout provides the print sink.
package stdout

import (
	"context"
	"io"
	"sync"

	"github.com/polystorm/polystorm/adapters/internal/jsonsink"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// Print defines the bolt "print", which writes each tuple to w as a line of
// JSON and then acks it. A write error aborts the run.
func Print(w io.Writer) tuple.Definition {
	shared := &sharedWriter{w: w}
	destination := jsonsink.Destination{
		Open:        func(context.Context, tuple.Task) (io.WriteCloser, error) { return shared, nil },
		Recoverable: func(error) bool { return false },
	}
	return tuple.Definition{
		Name:    "print",
		NewBolt: func() tuple.Bolt { return jsonsink.New(destination) },
		Check: func(_ *topology.Topology, c *topology.Component) topology.Problems {
			return append(c.DecodeOptions(&struct{}{}), jsonsink.CheckNoOutputs(c)...)
		},
	}
}

// A sharedWriter lets tasks take turns at a writer that none of them owns.
type sharedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (s *sharedWriter) Write(lines []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(lines)
}

func (*sharedWriter) Close() error { return nil }
