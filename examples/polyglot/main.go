// Command polyglot is polystorm with one more built-in, the Go part of a topology in
// five languages:
//
//	go run ./examples/polyglot run examples/polyglot/topology.yaml
package main

import (
	"errors"
	"maps"
	"slices"

	"github.com/polystorm/polystorm/cmd/polystorm/cli"
	"github.com/polystorm/polystorm/tuple"
)

// A total holds the cents of each customer's receipts. Delivery is at least once, and
// keeping them by receipt counts one that arrives twice only once.
type total map[string]map[int64]int64

func (t total) Process(in tuple.Tuple, _ *tuple.Emitter) error {
	name, badName := in.Field("customer").Text()
	receipt, badReceipt := in.Field("receipt").Int()
	cents, badCents := in.Field("cents").Int()
	if err := errors.Join(badName, badReceipt, badCents); err != nil {
		return err
	}
	customer := string(name)
	if t[customer] == nil {
		t[customer] = map[int64]int64{}
	}
	t[customer][receipt] = cents
	return nil
}

func (t total) End(out *tuple.Emitter) {
	for _, customer := range slices.Sorted(maps.Keys(t)) {
		var sum int64
		for _, cents := range t[customer] {
			sum += cents
		}
		out.String(customer).Int(int64(len(t[customer]))).Int(sum).Emit()
	}
}

func main() {
	cli.Main(tuple.Definition{Name: "total", NewBolt: func() tuple.Bolt { return tuple.Each(total{}) }})
}
