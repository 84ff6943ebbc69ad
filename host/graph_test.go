package host

import (
	"fmt"
	"strings"
	"testing"

	"github.com/polystorm/polystorm/topology"
)

// shape makes a topology of links such as "s>a". Names that start with s are spouts.
func shape(links string) *topology.Topology {
	t := new(topology.Topology)
	for link := range strings.FieldsSeq(links) {
		from, to, _ := strings.Cut(link, ">")
		for _, name := range []string{from, to} {
			if t.Component(name) == nil {
				c := &topology.Component{Name: name, Kind: topology.Bolt}
				if name[0] == 's' {
					c.Kind = topology.Spout
				}
				t.Components = append(t.Components, c)
			}
		}
		t.Component(to).Inputs = append(t.Component(to).Inputs, topology.Input{From: from})
	}
	return t
}

func TestGraphFindsStagesAndBackEdges(t *testing.T) {
	for links, want := range map[string]string{
		"s>a s>b a>c b>c":         "s|b|a|c| map[]",
		"s>a a>a a>b":             "s|a|b| map[{a a}:true]",
		"s>a a>b b>c c>a b>d":     "s|abc|d| map[{c a}:true]",
		"s1>a s2>b a>b b>a b>c":   "s2|s1|ab|c| map[{b a}:true]",
		"s>a a>b b>a a>c c>b c>d": "s|abc|d| map[{b a}:true]",
	} {
		g, got := newGraph(shape(links)), ""
		for _, stage := range g.stages {
			for _, c := range stage {
				got += c.Name
			}
			got += "|"
		}
		if got += fmt.Sprint(" ", g.backEdges); got != want {
			t.Errorf("%s: got %s, want %s", links, got, want)
		}
	}
}
