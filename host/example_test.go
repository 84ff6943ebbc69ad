package host_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"

	"github.com/polystorm/polystorm/host"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

type countdown struct{ left int64 }

func (c *countdown) Produce(_ int, out *tuple.Emitter) tuple.Supply {
	if c.left == 0 {
		return tuple.Ended
	}
	out.Int(c.left).Track(uint64(c.left)).Emit()
	c.left--
	return tuple.More
}

type sum struct{ total int64 }

func (s *sum) Process(t tuple.Tuple, _ *tuple.Emitter) error {
	n, err := t.Field("n").Int()
	s.total += n
	return err
}

func (s *sum) End(*tuple.Emitter) { fmt.Println(s.total) }

// A program can build a topology in code, and run it with no command line.
func Example() {
	library := tuple.Library{
		{Name: "countdown", NewSpout: func() tuple.Spout { return tuple.Poll(&countdown{100}) }},
		{Name: "sum", NewBolt: func() tuple.Bolt { return tuple.Each(&sum{}) }},
	}
	t := &topology.Topology{Name: "gauss", Components: []*topology.Component{
		{Name: "numbers", Kind: topology.Spout, Use: "countdown", Outputs: []topology.Stream{{Fields: []string{"n"}}}},
		{Name: "total", Kind: topology.Bolt, Use: "sum", Inputs: []topology.Input{{From: "numbers"}}},
	}}
	if err := t.Validate(library.Catalog()).Err(); err != nil {
		log.Fatal(err)
	}
	h, err := host.New(t, library, slog.Default())
	if err != nil {
		log.Fatal(err)
	}
	if err := h.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output: 5050
}
