package stock

import (
	"testing"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

func TestOutputsAreFixed(t *testing.T) {
	parsed, err := topology.Parse("t.yaml", []byte(`spouts:
  same: {use: random-words, outputs: [word]}
  other: {use: random-words, outputs: [name]}`))
	if err != nil {
		t.Fatal(err)
	}
	const want = `t.yaml:3: spout "other" uses "random-words", which always emits [word]; remove its outputs`
	if got := parsed.Validate(tuple.Library(Definitions()).Catalog()).Error(); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
