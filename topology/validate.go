package topology

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// notInName holds the characters that Storm refuses in a topology's name.
const notInName = `/.:\`

// Validate returns all that is wrong with t, in the order of its file. On the
// way it completes t: unnamed streams become DefaultStream, and built-ins
// declare their outputs. Calling it again changes nothing more.
func (t *Topology) Validate(catalog Catalog) Problems {
	return t.validate(catalog, gaps{})
}

// ValidateAround is Validate for a loader that has reported mistakes of its own.
// It draws no conclusions from what the doubtful components run, emit or read.
func (t *Topology) ValidateAround(catalog Catalog, doubtful []*Component) Problems {
	unknown := gaps{}
	for _, c := range doubtful {
		for _, key := range componentKeys(c.Kind) {
			unknown.add(c, key)
		}
	}
	return t.validate(catalog, unknown)
}

type validator struct {
	t        *Topology
	catalog  Catalog
	gaps     gaps
	problems Problems
	// names lists the components in order, and byName finds them.
	names  []string
	byName map[string]*Component
}

func (t *Topology) validate(catalog Catalog, unknown gaps) Problems {
	v := &validator{t: t, catalog: catalog, gaps: unknown, byName: map[string]*Component{}}
	v.checkName()
	v.checkConfig(nil, t.Config, t.Places, t.Pos)
	for _, c := range t.Components {
		c.nameStreams()
		v.register(c)
	}
	for _, c := range t.Components {
		v.checkComponent(c)
	}
	v.checkTaskTotal()
	v.checkGraph()
	v.problems.Sort()
	return v.problems
}

func (c *Component) nameStreams() {
	for i := range c.Outputs {
		if c.Outputs[i].Name == "" {
			c.Outputs[i].Name = DefaultStream
		}
	}
	for i := range c.Inputs {
		if c.Inputs[i].Stream == "" {
			c.Inputs[i].Stream = DefaultStream
		}
	}
}

func (v *validator) checkName() {
	name, pos := v.t.Name, cmp.Or(v.t.Places.Keys["name"], v.t.Pos)
	if name == "" {
		v.problems.Addf(pos, "the topology has no name; give it one")
	} else if i := strings.IndexAny(name, notInName); i >= 0 {
		v.problems.Addf(pos, `the topology's name %q holds "%c"; choose one without any of %s`, name, name[i], notInName)
	}
}

// checkConfig checks the config of c, or of the topology if c is nil.
func (v *validator) checkConfig(c *Component, config Config, places Places, owner Pos) {
	for _, name := range slices.Sorted(maps.Keys(config)) {
		value, pos := config[name], cmp.Or(places.Config[name], owner)
		switch key, known := stormKeys[name]; {
		case c != nil && HoldsForWholeTopology(name):
			v.problems.Addf(pos, "%s sets %s, which holds for the whole topology; move it to the config at the top", c, name)
		case known && value != nil && !key.rule.allows(value):
			v.problems.mismatch(pos, keyOf(c, name), describe(value), key.rule.want)
		default:
			if _, err := json.Marshal(value); err != nil {
				v.problems.Addf(pos, "%s cannot be sent to children (%v); use a value that JSON can hold", keyOf(c, name), err)
			}
		}
	}
	shared, _ := asTextMap(config[KeyEnvironment])
	v.checkEnv(cmp.Or(places.Config[KeyEnvironment], owner), keyOf(c, KeyEnvironment), shared)
}

func (v *validator) checkEnv(pos Pos, what string, env map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if name == "" || strings.Contains(name, "=") {
			v.problems.Addf(pos, "%s has a variable called %q; write each as NAME: value", what, name)
		}
	}
}

func (v *validator) register(c *Component) {
	switch first := v.byName[c.Name]; {
	case first != nil:
		v.problems.Addf(c.Pos, "%s has the name of another %s; rename one of them", c, first.Kind)
		v.gaps.add(first, "outputs") // Subscribers may mean either.
		return
	case c.Name == "":
		v.problems.Addf(c.Pos, "a %s has no name; give it one", c.Kind)
	case reserved(c.Name):
		v.problems.Addf(c.Pos, "%s has a name that starts with __, which is kept for the system; rename it", c)
	}
	v.names = append(v.names, c.Name)
	v.byName[c.Name] = c
}

func reserved(name string) bool { return strings.HasPrefix(name, "__") }

// checkTaskTotal blames the component with the most tasks.
func (v *validator) checkTaskTotal() {
	total := 0
	for _, c := range v.t.Components {
		total += min(v.t.TaskCount(c), MaxTasks+1)
	}
	if total <= MaxTasks {
		return
	}
	c := slices.MaxFunc(v.t.Components, func(a, b *Component) int {
		return cmp.Compare(v.t.TaskCount(a), v.t.TaskCount(b))
	})
	key, pos := "parallelism", c.keyPos("parallelism")
	if v.t.integer(c, KeyTasks) > 0 {
		key, pos = KeyTasks, cmp.Or(c.Places.Config[KeyTasks], v.t.Places.Config[KeyTasks], c.Pos)
	}
	v.problems.Addf(pos, "%s has %d tasks, which takes the topology past its limit of %d; lower %s",
		c, v.t.TaskCount(c), MaxTasks, key)
}
