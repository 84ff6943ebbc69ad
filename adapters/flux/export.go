package flux

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// Export writes a validated topology as a file for Flux 2.8. Its error is a
// topology.Problems that holds all that Storm cannot run. warn is told of what
// depends on the version of Storm.
func Export(t *topology.Topology, warn func(string)) ([]byte, error) {
	e := &exporter{t: t}
	config := e.topologyConfig()
	var spouts, bolts, streams []mapping
	for _, c := range t.Components {
		if c.Kind == topology.Spout {
			spouts = append(spouts, e.component(c))
		} else {
			bolts = append(bolts, e.component(c))
		}
		for _, in := range c.Inputs {
			streams = append(streams, mapping{{"from", in.From}, {"to", c.Name}, {"grouping", e.grouping(in)}})
			if in.Grouping == topology.Direct {
				warn(fmt.Sprintf("%s: %s reads %q directly, but on Storm 2.8.3 a program's direct emit kills its worker; "+
					"choose another grouping, unless your Storm has mended that", in.Pos, c, in.From))
			}
		}
	}
	if len(e.problems) > 0 {
		e.problems.Sort()
		return nil, e.problems
	}
	return []byte(mapping{
		{"name", t.Name}, {"config", config}, {"components", e.objects}, {"spouts", spouts}, {"bolts", bolts}, {"streams", streams},
	}.block()), nil
}

type exporter struct {
	t        *topology.Topology
	problems topology.Problems
	// objects holds the Java objects that groupings refer to.
	objects []mapping
}

func (e *exporter) component(c *topology.Component) mapping {
	k, ok := findClass(func(k class) bool { return k.kind == c.Kind && k.use == c.Use })
	if !ok {
		wrapper := simpleName(shellClass(c.Kind))
		e.problems.Addf(c.Pos, "%s uses %q, which Storm does not have; do its work in a program, named with run, which becomes a %s", c, c.Use, wrapper)
		return nil
	}
	m := mapping{{"id", c.Name}, {"className", k.name}}
	if c.Use == "" {
		m = append(m, e.shell(c)...)
	} else {
		e.checkStock(c, k)
	}
	tasks := e.t.TaskCount(c)
	m = append(m, pair{"parallelism", tasks})
	if e.t.Config[topology.KeyTasks] != nil { // It would override the parallelism.
		m = append(m, pair{"numTasks", tasks})
	}
	return m
}

// shell gives a component's config through a method, as Flux 2.8 has no key for it.
func (e *exporter) shell(c *topology.Component) mapping {
	if c.NoActivate {
		e.problems.Addf(c.Pos, "%s has activate: false, but Storm always sends that command; make the program answer it, and remove the key", c)
	}
	arguments := []any{c.Run}
	var methods []mapping
	call := func(name string, arguments ...any) {
		methods = append(methods, mapping{{"name", name}, {"args", arguments}})
	}
	for _, s := range c.Outputs {
		switch {
		case len(s.Fields) == 0:
			e.problems.Addf(s.Pos, "%s declares the stream %q with no fields, which Flux cannot; give it one", c, s.Name)
		case s.Name == topology.DefaultStream:
			arguments = append(arguments, s.Fields)
		default:
			call("setNamedStream", s.Name, s.Fields)
		}
	}
	config := e.componentConfig(c)
	for _, key := range slices.Sorted(maps.Keys(config)) {
		call("addComponentConfig", key, config[key])
	}
	// As a property, the map cannot be mistaken for a reference.
	var properties []mapping
	if len(c.Env) > 0 {
		properties = []mapping{{{"name", "env"}, {"value", e.env(c)}}}
	}
	return mapping{{"constructorArgs", arguments}, {"properties", properties}, {"configMethods", methods}}
}

func (e *exporter) env(c *topology.Component) map[string]string {
	env := maps.Clone(c.Env)
	if path, ok := env["PATH"]; ok {
		if env["PATH"], ok = strings.CutPrefix(path, inheritedPath(e.t)); !ok {
			e.problems.Addf(c.Pos, "%s replaces PATH, where Storm can only add to its end; "+
				"give the program's full path, or set PATH in topology.environment", c)
		}
	}
	return env
}

func (e *exporter) grouping(in topology.Input) mapping {
	m := mapping{{"type", groupingTypes[in.Grouping]}}
	if in.Stream != topology.DefaultStream {
		m = append(m, pair{"streamId", in.Stream})
	}
	switch in.Grouping {
	case topology.Fields:
		return append(m, pair{"args", in.Fields})
	case topology.PartialKey:
		return append(m, pair{"customClass", e.partialKey(in.Fields)})
	default:
		return m
	}
}

func (e *exporter) partialKey(fields []string) mapping {
	m := mapping{{"className", partialKeyClass}}
	if len(fields) == 0 {
		return m
	}
	id := fmt.Sprintf("key-%d", len(e.objects)+1)
	e.objects = append(e.objects, mapping{{"id", id}, {"className", fieldsClass}, {"constructorArgs", []any{fields}}})
	return append(m, pair{"constructorArgs", []any{map[string]string{"ref": id}}})
}
