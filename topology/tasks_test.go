package topology_test

import (
	"testing"

	"github.com/polystorm/polystorm/topology"
)

func TestTaskCount(t *testing.T) {
	for _, test := range []struct {
		config, component string
		want              int
	}{
		{"", "", 1},
		{"", "parallelism: 3", 3},
		{"topology.tasks: 2", "parallelism: 3", 2},
		{"topology.tasks: 2", "config: {topology.tasks: 5}", 5},
		{"topology.max.task.parallelism: 4", "config: {topology.tasks: 5}", 4},
		{"topology.max.task.parallelism: 4", "parallelism: 9, config: {topology.max.task.parallelism: 6}", 6},
	} {
		text := "config: {" + test.config + "}\nspouts: {s: {" + test.component + "}}"
		topo := parse(t, text)
		equal(t, text, topo.TaskCount(topo.Component("s")), test.want)
	}
}

func TestNumberSortsAsJavaDoes(t *testing.T) {
	topo := parse(t, "bolts: {tally: {parallelism: 2}, ｚ: , 𝒶: , Audit: , _x: , 9: }")
	equal(t, "numbering", topo.Number(), topology.Numbering{
		"9":     {First: 1, Count: 1},
		"Audit": {First: 2, Count: 1},
		"_x":    {First: 3, Count: 1},
		"tally": {First: 4, Count: 2},
		"𝒶":     {First: 6, Count: 1}, // A surrogate pair sorts before U+FF5A.
		"ｚ":     {First: 7, Count: 1},
	})
}
