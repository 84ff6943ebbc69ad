// Command golang is polystorm with the benchmark's word count linked in. Its
// components read and write files in the working directory, as the others do.
package main

import (
	"github.com/polystorm/polystorm/cmd/polystorm/cli"
	"github.com/polystorm/polystorm/tuple"
)

func main() {
	cli.Main(
		tuple.Definition{Name: "sentences", NewSpout: func() tuple.Spout { return tuple.Poll(&sentences{}) }},
		tuple.Definition{Name: "split", NewBolt: func() tuple.Bolt { return tuple.Each(split{}) }},
		tuple.Definition{Name: "count", NewBolt: func() tuple.Bolt { return tuple.Each(&count{}) }},
	)
}
