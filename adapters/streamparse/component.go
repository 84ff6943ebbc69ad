package streamparse

import (
	"maps"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// launcher is the command that streamparse gives its Python components.
const launcher = "streamparse_run"

var groupings = map[string]topology.Grouping{
	"shuffle":          topology.Shuffle,
	"fields":           topology.Fields,
	"all":              topology.All,
	"none":             topology.None,
	"direct":           topology.Direct,
	"local_or_shuffle": topology.LocalOrShuffle,
}

func (l *loader) component(class *topologyClass, s spec, environment string) *topology.Component {
	c := &topology.Component{Name: s.Name, Kind: topology.Bolt, Config: s.Config, Pos: class.pos(s.Line)}
	classes := "a streamparse Bolt, or in another language as a ShellBolt"
	if s.Spout {
		c.Kind, classes = topology.Spout, "a streamparse Spout, or in another language as a ShellSpout"
	}
	if s.Java != "" {
		l.problems.Addf(c.Pos, "%s is %s, which needs a JVM; write it as %s", c, s.Java, classes)
		l.refused = append(l.refused, c)
	} else {
		c.Run = l.argv(c, s)
	}
	c.Parallelism = l.parallelism(c, s, environment)
	l.dropTopologyKeys(c)
	for _, out := range s.Outputs {
		c.Outputs = append(c.Outputs, topology.Stream{Name: out.Name, Fields: out.Fields})
	}
	if len(c.Outputs) == 0 {
		c.Config[topology.KeyDropUndeclared] = true
	}
	for _, in := range s.Inputs {
		c.Inputs = append(c.Inputs, l.input(c, in))
		if in.Grouping != "direct" && class.isDirect(in) {
			l.warnf(c.Pos, "%s reads the direct stream %q of %q without Grouping.DIRECT, so emits that name a task will fail; add it",
				c, in.Stream, in.From)
		}
	}
	return c
}

func (l *loader) argv(c *topology.Component, s spec) []string {
	if s.Command == launcher {
		argv := []string{interpreter, "-m", "streamparse.run"} // The module is there even where the command is not installed.
		if l.msgpack {
			argv = append(argv, "--serializer=msgpack")
		}
		return append(argv, strings.Fields(s.Script)...)
	}
	if l.msgpack {
		l.warnf(c.Pos, "the serializer msgpack holds only for Python classes, so %s must speak JSON", c)
	}
	if s.Script == "" {
		return []string{s.Command}
	}
	return []string{s.Command, s.Script}
}

func (l *loader) parallelism(c *topology.Component, s spec, environment string) int {
	if s.ParByEnvironment == nil {
		return s.Par
	}
	tasks, ok := s.ParByEnvironment[environment]
	if !ok && environment != "" {
		l.warnf(c.Pos, "%s has no par for the environment %q, so it gets one task", c, environment)
	}
	return max(tasks, 1)
}

// dropTopologyKeys ignores what Storm ignores, but says so.
func (l *loader) dropTopologyKeys(c *topology.Component) {
	for _, key := range slices.Sorted(maps.Keys(c.Config)) {
		if topology.HoldsForWholeTopology(key) {
			l.warnf(c.Pos, "%s sets %s, which has no effect on a component; move it to the topology's config", c, key)
			delete(c.Config, key)
		}
	}
}

func (l *loader) input(c *topology.Component, in input) topology.Input {
	grouping := groupings[in.Grouping]
	switch {
	case in.Java != "":
		l.problems.Addf(c.Pos, "%s groups %q with %s, which needs a JVM; use Grouping.fields, or Grouping.DIRECT and choose the task as you emit",
			c, in.From, in.Java)
	case grouping == topology.Fields && len(in.Fields) == 0:
		return topology.Input{From: in.From, Stream: in.Stream, Grouping: topology.Global}
	}
	return topology.Input{From: in.From, Stream: in.Stream, Grouping: grouping, Fields: in.Fields}
}

func (c *topologyClass) isDirect(in input) bool {
	return slices.ContainsFunc(c.Specs, func(s spec) bool {
		return s.Name == in.From && slices.ContainsFunc(s.Outputs, func(out stream) bool { return out.Name == in.Stream && out.Direct })
	})
}
