package topology

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

var topologyKeys = []string{"name", "config", "spouts", "bolts"}

func (r *reader) topology(t *Topology, root *yaml.Node) {
	t.Places.Keys = r.keyPlaces(nil, root)
	for key, value := range entries(root) {
		f := field{value, r.pos(key), key.Value}
		switch key.Value {
		case "name":
			if name, ok := r.name(f); ok {
				t.Name = name
			}
		case "config":
			t.Config, t.Places.Config = r.config(f)
		case "spouts":
			t.Components = append(t.Components, r.components(f, Spout)...)
		case "bolts":
			t.Components = append(t.Components, r.components(f, Bolt)...)
		default:
			r.unknownKey(key, "the topology", topologyKeys)
			r.gaps.addMisspelt(nil, key.Value, topologyKeys)
		}
	}
}

// keyPlaces returns where the keys of c, or of the topology, are in n.
func (r *reader) keyPlaces(c *Component, n *yaml.Node) map[string]Pos {
	for _, key := range r.repeated[n] {
		r.gaps.add(c, key)
	}
	places := map[string]Pos{}
	for key := range entries(n) {
		places[key.Value] = r.pos(key)
	}
	return places
}

func (r *reader) unknownKey(key *yaml.Node, owner string, known []string) {
	remedy := "its keys are: " + list(known)
	if strings.Contains(key.Value, ".") && slices.Contains(known, "config") {
		remedy = "put it under config"
	}
	r.problems.Addf(r.pos(key), "%s has an unknown key %q%s; %s", owner, key.Value, DidYouMean(key.Value, known), remedy)
}

func (r *reader) config(f field) (Config, map[string]Pos) {
	if !r.is(f, yaml.MappingNode, "a map, such as {topology.debug: true}") {
		return nil, nil
	}
	config, places := Config{}, map[string]Pos{}
	for key, value := range entries(f.Node) {
		places[key.Value] = r.pos(key)
		if key.Value == KeyEnvironment {
			config[key.Value] = spelling(value)
		} else {
			config[key.Value] = r.value(value)
		}
	}
	return config, places
}

func (r *reader) components(f field, kind Kind) []*Component {
	if !r.is(f, yaml.MappingNode, fmt.Sprintf("a map from each %s's name to its keys", kind)) {
		r.gaps.add(nil, f.what)
		return nil
	}
	var components []*Component
	for key, value := range entries(f.Node) {
		c := &Component{Name: key.Value, Kind: kind, Pos: r.pos(key)}
		r.component(c, field{value, c.Pos, c.String()})
		components = append(components, c)
	}
	return components
}

func (r *reader) component(c *Component, f field) {
	if !r.is(f, yaml.MappingNode, "a map with the key run or use") {
		for _, key := range componentKeys(c.Kind) {
			r.gaps.add(c, key)
		}
		return
	}
	c.Places.Keys = r.keyPlaces(c, f.Node)
	for key, value := range entries(f.Node) {
		if !r.componentKey(c, key, field{value, r.pos(key), keyOf(c, key.Value)}) {
			r.gaps.add(c, key.Value)
		}
	}
}

// componentKey reads one key into c, and reports whether all of it was readable.
func (r *reader) componentKey(c *Component, key *yaml.Node, f field) (ok bool) {
	ok = true
	switch key.Value {
	case "run":
		c.Run, ok = r.command(f)
	case "use":
		c.Use, ok = r.name(f)
	case "env":
		c.Env = r.env(f)
	case "config":
		c.Config, c.Places.Config = r.config(f)
	case "parallelism":
		c.Parallelism = r.parallelism(f)
	case "tick":
		c.Tick = r.tick(f)
	case "stateless":
		c.Stateless, ok = r.boolean(f)
	case "accelerate":
		c.Accelerate, ok = r.boolean(f)
	case "activate":
		var activate bool
		activate, ok = r.boolean(f)
		c.NoActivate = ok && !activate
	case "outputs":
		c.Outputs, ok = r.outputs(f)
	case "inputs":
		c.Inputs, ok = r.inputs(c, f)
	default:
		r.otherKey(c, key, f)
	}
	return ok
}

// otherKey reads a key that is a built-in's option, or else a mistake.
func (r *reader) otherKey(c *Component, key *yaml.Node, f field) {
	_, hasUse := c.Places.Keys["use"]
	_, hasRun := c.Places.Keys["run"]
	if hasUse {
		if c.Options == nil {
			c.Options = Options{}
		}
		c.Options[key.Value] = Option{Value: r.value(f.Node), Pos: f.pos, spelled: spelling(f.Node)}
		return
	}
	// With neither run nor use, this may be an option of the built-in intended.
	known := componentKeys(c.Kind)
	if _, misspelt := nearest(key.Value, known); hasRun || misspelt {
		r.unknownKey(key, c.String(), known)
		r.gaps.addMisspelt(c, key.Value, known)
	}
}

// command takes only a list, because splitting a string means guessing at quotes.
func (r *reader) command(f field) ([]string, bool) {
	if f.Kind == yaml.SequenceNode && len(f.Content) > 0 {
		return r.texts(f)
	}
	example := strings.Fields(f.Value)
	switch {
	case isNull(f.Node) || len(example) == 0:
		r.problems.Addf(f.pos, "%s names no program; write one with its arguments as a list, such as [python3, count.py]", f.what)
		return nil, false
	case strings.ContainsAny(f.Value, "\"'`\\|&;<>$*") || strings.Contains(example[0], "="):
		example = []string{"sh", "-c", f.Value}
	}
	r.mismatch(f, "a list: write "+flowList(example))
	return nil, false
}

func (r *reader) env(f field) map[string]string {
	if !r.is(f, yaml.MappingNode, "a map, such as {LANG: C}") {
		return nil
	}
	env := map[string]string{}
	for key, value := range entries(f.Node) {
		if r.is(field{value, r.pos(key), f.what + " " + key.Value}, yaml.ScalarNode, "text; put it in quotes") {
			env[key.Value] = value.Value
		}
	}
	return env
}

// parallelism refuses zero, which in a Component would mean one.
func (r *reader) parallelism(f field) int {
	n, ok := asInt(r.scalar(f.Node))
	if !ok || n == 0 {
		r.mismatch(f, wantParallelism)
	}
	return n
}

// tick refuses zero, which in a Component would leave the period to the config.
func (r *reader) tick(f field) time.Duration {
	value := scalar(f.Node)
	period, ok := asDuration(value)
	if !ok {
		r.mismatch(f, wantDuration(value))
	} else if period == 0 {
		r.mismatch(f, wantTick)
	}
	return period
}
