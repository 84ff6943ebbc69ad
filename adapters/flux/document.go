package flux

import (
	"fmt"
	"slices"

	"github.com/polystorm/polystorm/topology"
)

var (
	topKeys    = []string{"name", "config", "includes", "components", "spouts", "bolts", "streams", "workerHooks", "topologySource"}
	objectKeys = []string{"className", "constructorArgs", "properties", "configMethods", "factory", "factoryArgs"}
	// The last three guide Storm's scheduler, and so have no meaning on one machine.
	vertexKeys = []string{"parallelism", "numTasks", "config", "onHeapMemoryLoad", "offHeapMemoryLoad", "cpuLoad"}
)

// A document is a Flux file, read as far as merging its includes needs.
type document struct {
	root topology.Node
	// topology has the name and the config, but no components yet.
	topology               *topology.Topology
	objects, spouts, bolts definitions
	streams                []stream
}

// A definition is an entry of components, spouts or bolts.
type definition struct {
	topology.Node
	id string
}

type definitions []definition

func (ds definitions) index(id string) int {
	return slices.IndexFunc(ds, func(d definition) bool { return d.id == id })
}

// add appends each of others, or under override replaces the one with its id.
func (ds *definitions) add(override bool, others ...definition) {
	for _, d := range others {
		if i := ds.index(d.id); i < 0 {
			*ds = append(*ds, d)
		} else if override {
			(*ds)[i] = d
		}
	}
}

// read returns nil if the file is unreadable.
func (l *loader) read(path string) *document {
	dialect := topology.Dialect{
		Rewrite: l.substitute,
		Plain:   plainScalar,
		Repeated: func(pos topology.Pos, key string) {
			l.warnf(pos, "the key %q is repeated, and replaces the earlier one; remove one of them", key)
		},
	}
	root, ok := dialect.ReadFile(path, &l.problems)
	if !ok {
		l.partial = true
		return nil
	}
	t := &topology.Topology{Pos: root.Pos(), Config: topology.Config{}, Places: topology.Places{Keys: map[string]topology.Pos{}}}
	doc := &document{root: root, topology: t}
	top := func(key string) topology.Node { return root.Key(key).Called(key) }
	l.gather(func() {
		root.CheckKeys(topKeys...)
		if name := top("name"); name.IsSet() {
			t.Name, t.Places.Keys["name"] = name.Name(), name.Pos()
		}
		t.Places.Config = map[string]topology.Pos{}
		addConfig(t.Config, t.Places.Config, top("config"))
		doc.objects = l.definitions(top("components"), "component", nil)
		doc.spouts = l.definitions(top("spouts"), "spout", vertexKeys)
		doc.bolts = l.definitions(top("bolts"), "bolt", vertexKeys)
		doc.streams = readStreams(top("streams"))
	})
	return doc
}

func (l *loader) definitions(list topology.Node, kind string, moreKeys []string) (all definitions) {
	for _, item := range list.Items() {
		id := item.Called("a " + kind).Key("id").Name()
		if id == "" {
			continue
		}
		d := definition{item.Called(fmt.Sprintf("%s %q", kind, id)), id}
		d.CheckKeys(slices.Concat([]string{"id"}, objectKeys, moreKeys)...)
		if i := all.index(id); i >= 0 {
			l.warnf(d.Pos(), "%s replaces the one on line %d; remove or rename one of them", d, all[i].Pos().Line)
		}
		all.add(true, d)
	}
	return all
}
