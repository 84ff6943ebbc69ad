package topology

// checkReach reports bolts that no spout feeds. Those with missing or unknown
// inputs have been reported already, which leaves cycles with no way in.
func (v *validator) checkReach() {
	readers := map[string][]string{}
	for _, c := range v.t.Components {
		for _, in := range c.Inputs {
			readers[in.From] = append(readers[in.From], c.Name)
		}
	}
	reached := map[string]bool{}
	var reach func(name string)
	reach = func(name string) {
		if !reached[name] {
			reached[name] = true
			for _, next := range readers[name] {
				reach(next)
			}
		}
	}

	for _, c := range v.t.Components {
		if c.Kind == Spout || v.inputsInDoubt(c) {
			reach(c.Name)
		}
	}
	for _, name := range v.names {
		if !reached[name] {
			c := v.cycleAbove(v.byName[name])
			v.problems.Addf(c.Pos, "%s is in a cycle that no spout feeds, so it would get no tuples; add an input from outside the cycle", c)
			reach(c.Name)
		}
	}
}

func (v *validator) inputsInDoubt(c *Component) bool {
	for _, in := range c.Inputs {
		if v.byName[in.From] == nil {
			return true
		}
	}
	return len(c.Inputs) == 0 || v.gaps.has(c, "inputs")
}

// cycleAbove walks upstream from an unreached bolt until it meets one again.
// Each step is possible, since such a bolt's sources are all unreached too.
func (v *validator) cycleAbove(c *Component) *Component {
	for seen := map[*Component]bool{}; !seen[c]; c = v.byName[c.Inputs[0].From] {
		seen[c] = true
	}
	return c
}
