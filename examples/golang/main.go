// Command golang is polystorm with two more built-ins, written in Go. It counts
// the words on standard input:
//
//	go run ./examples/golang run examples/golang/topology.yaml < book.txt
package main

import (
	"bytes"
	"maps"
	"slices"

	"github.com/polystorm/polystorm/cmd/polystorm/cli"
	"github.com/polystorm/polystorm/tuple"
)

type split struct{}

func (split) Process(t tuple.Tuple, out *tuple.Emitter) error {
	line, err := t.Field("line").Text()
	if err != nil {
		return err
	}
	for word := range bytes.FieldsSeq(line) {
		out.Text(word).Emit()
	}
	return nil
}

type count map[string]int64

func (c count) Process(t tuple.Tuple, _ *tuple.Emitter) error {
	word, err := t.Field("word").Text()
	if err != nil {
		return err
	}
	c[string(word)]++
	return nil
}

func (c count) End(out *tuple.Emitter) {
	for _, word := range slices.Sorted(maps.Keys(c)) {
		out.String(word).Int(c[word]).Emit()
	}
}

func main() {
	cli.Main(
		tuple.Definition{Name: "split", NewBolt: func() tuple.Bolt { return tuple.Each(split{}) }},
		tuple.Definition{Name: "count", NewBolt: func() tuple.Bolt { return tuple.Each(count{}) }},
	)
}
