package topology

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const minTick = time.Millisecond

var (
	wantParallelism = fmt.Sprintf("a whole number from 1 to %d", MaxTasks)
	wantTick        = fmt.Sprintf("at least %s; leave it out for no ticks", minTick)
)

// checkComponent checks all that can be judged without the other components.
func (v *validator) checkComponent(c *Component) {
	v.checkImplementation(c)
	v.checkConfig(c, c.Config, c.Places, c.Pos)
	if c.Parallelism < 0 {
		v.problems.mismatch(c.keyPos("parallelism"), keyOf(c, "parallelism"), describe(c.Parallelism), wantParallelism)
	}
	if c.Kind == Spout {
		v.checkSpout(c)
	} else {
		v.checkBolt(c)
	}
	v.checkOutputs(c)
}

func (v *validator) checkImplementation(c *Component) {
	switch runs, uses := len(c.Run) > 0, c.Use != ""; {
	case runs && uses:
		v.problems.Addf(c.keyPos("use"), "%s has both run and use; keep run for a program, or use for a built-in", c)
		v.builtinFailed(c)
	case runs:
		v.checkProgram(c)
	case uses:
		v.checkBuiltin(c)
	case v.gaps.has(c, "run"):
		// It is a program, so its outputs are as declared.
	case v.gaps.has(c, "use"):
		v.builtinFailed(c)
	default:
		v.problems.Addf(c.Pos, "%s has neither run nor use; add run: [program, arguments...], or use: and a built-in's name", c)
		v.builtinFailed(c)
	}
}

func (v *validator) checkProgram(c *Component) {
	if c.Run[0] == "" {
		v.problems.Addf(c.keyPos("run"), "%s: run starts with an empty string; put the program first", c)
	}
	if len(c.Options) > 0 {
		v.problems.Addf(c.Pos, "%s has options, which only built-ins take; give a program config or env", c)
	}
	v.checkEnv(c.keyPos("env"), keyOf(c, "env"), c.Env)
}

func (v *validator) checkBuiltin(c *Component) {
	if len(c.Env) > 0 {
		v.problems.Addf(c.keyPos("env"), "%s has env, but a built-in starts no program; remove it", c)
	}
	if c.Accelerate {
		v.problems.Addf(c.keyPos("accelerate"), "%s has accelerate, but a built-in starts no program; remove it", c)
	}
	if c.NoActivate && c.Kind == Spout {
		v.problems.Addf(c.keyPos("activate"), "%s has activate, but a built-in starts no program; remove it", c)
	}

	var problems Problems
	switch builtin, found := v.catalog.find(c.Use, c.Kind); {
	case !found:
		problems = Problems{{c.keyPos("use"), v.catalog.explainMissing(c)}}
	case builtin.Check == nil:
		problems = c.DecodeOptions(&struct{}{})
	default:
		problems = builtin.Check(v.t, c)
		c.nameStreams()
	}
	if len(problems) > 0 {
		v.problems = append(v.problems, problems...)
		v.builtinFailed(c)
	}
}

// builtinFailed notes that c may emit something other than it seems to, and that
// its options may be its own keys misspelt.
func (v *validator) builtinFailed(c *Component) {
	v.gaps.add(c, "outputs")
	for key := range c.Options {
		v.gaps.addMisspelt(c, key, componentKeys(c.Kind))
	}
}

func (v *validator) checkSpout(c *Component) {
	if len(c.Outputs) == 0 && !v.gaps.has(c, "outputs") {
		v.problems.Addf(c.Pos, "%s declares no outputs; name the values it emits, as in outputs: [word]", c)
		v.gaps.add(c, "outputs")
	}
	refuse := func(key string, set bool) {
		if set {
			v.problems.Addf(c.keyPos(key), "%s has %s, which only bolts take; remove it, or make this a bolt", c, key)
		}
	}
	refuse("inputs", len(c.Inputs) > 0)
	refuse("tick", c.Tick != 0)
	refuse("stateless", c.Stateless)
}

func (v *validator) checkBolt(c *Component) {
	if len(c.Inputs) == 0 && !v.gaps.has(c, "inputs") {
		v.problems.Addf(c.keyPos("inputs"), "%s has no inputs; name the components it reads, as in inputs: [lines]", c)
	}
	if c.Tick != 0 && c.Tick < minTick {
		v.problems.mismatch(c.keyPos("tick"), keyOf(c, "tick"), c.Tick.String(), wantTick)
	}
	if c.NoActivate {
		v.problems.Addf(c.keyPos("activate"), "%s has activate, which only spouts take; remove it", c)
	}
}

func (v *validator) checkOutputs(c *Component) {
	for _, name := range repeats(c.streamNames()) {
		v.problems.Addf(c.keyPos("outputs"), "%s declares the stream %q twice; remove or rename one", c, name)
	}
	for _, s := range c.Outputs {
		pos := cmp.Or(s.Pos, c.Pos)
		if reserved(s.Name) {
			v.problems.Addf(pos, "%s declares the stream %q, but names that start with __ are kept for the system; rename it", c, s.Name)
		}
		if slices.Contains(s.Fields, "") {
			v.problems.Addf(pos, "%s emits a field with no name%s; give it one", c, onStream(s.Name))
		}
		for _, name := range repeats(s.Fields) {
			v.problems.Addf(pos, "%s emits the field %q twice%s; rename one", c, name, onStream(s.Name))
			v.gaps.add(c, "outputs")
		}
	}
}

func (c *Component) streamNames() []string {
	names := make([]string, len(c.Outputs))
	for i, s := range c.Outputs {
		names[i] = s.Name
	}
	return names
}

// onStream keeps streams out of messages to users who never named one.
func onStream(name string) string {
	if name == DefaultStream {
		return ""
	}
	return fmt.Sprintf(" on stream %q", name)
}

// repeats returns, once each, the non-empty names that occur more than once.
func repeats(names []string) []string {
	var repeated []string
	counts := map[string]int{}
	for _, name := range names {
		if counts[name]++; counts[name] == 2 && name != "" {
			repeated = append(repeated, name)
		}
	}
	return repeated
}
