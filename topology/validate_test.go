package topology_test

import (
	"math"
	"testing"
	"time"

	"github.com/polystorm/polystorm/topology"
)

func TestValidateCompletesAGraphBuiltInCode(t *testing.T) {
	split := &topology.Component{
		Name: "split", Kind: topology.Bolt, Run: []string{"split"},
		Inputs:  []topology.Input{{From: "lines", Grouping: topology.Fields, Fields: []string{"line"}}},
		Outputs: []topology.Stream{{Fields: []string{"word"}}},
	}
	topo := topology.Topology{Name: "words", Components: []*topology.Component{split, {Name: "lines", Use: "file"}}}
	for range 2 {
		equal(t, "problems", topo.Validate(catalog), nil)
		equal(t, "input stream", split.Inputs[0].Stream, topology.DefaultStream)
		equal(t, "output stream", split.Outputs[0].Name, topology.DefaultStream)
	}
}

func TestValidateRefusesWhatOnlyCodeCanBuild(t *testing.T) {
	topo := topology.Topology{
		Config: topology.Config{"ratio": math.NaN(), "topology.message.timeout.secs": time.Second},
		Components: []*topology.Component{
			{
				Name: "a", Run: []string{"a"}, Options: topology.Options{"path": {Value: "p"}},
				Outputs: []topology.Stream{{}, {Name: "default"}},
			},
			{Name: "b", Kind: topology.Bolt, Use: "print", Inputs: []topology.Input{{From: "a", Grouping: 99}}},
		},
	}
	equal(t, "messages", topo.Validate(nil).Error(), `the topology has no name; give it one
ratio cannot be sent to children (json: unsupported value: NaN); use a value that JSON can hold
topology.message.timeout.secs is 1s, but must be a number of seconds from 0.001 to 2147483647, with no unit
spout "a" has options, which only built-ins take; give a program config or env
spout "a" declares the stream "default" twice; remove or rename one
bolt "b" uses "print", but there are no built-in bolts; name a program with run
bolt "b" reads "a" with the unknown Grouping(99); the groupings are: shuffle, fields, all, global, direct, none, local-or-shuffle, partial-key`)
}
