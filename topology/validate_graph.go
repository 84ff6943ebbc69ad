package topology

import (
	"cmp"
	"slices"
)

// A streamID names a stream within the whole topology.
type streamID struct{ component, stream string }

// A subscription is an input together with its bolt.
type subscription struct {
	Input
	bolt *Component
}

// checkGraph checks how the components are joined.
func (v *validator) checkGraph() {
	firsts := map[streamID]subscription{}
	for _, c := range v.t.Components {
		if c.Kind != Bolt {
			continue
		}
		subscribed := map[streamID]bool{}
		for _, in := range c.Inputs {
			in.Pos = cmp.Or(in.Pos, c.Pos)
			sub, id := subscription{in, c}, streamID{in.From, in.Stream}
			validGrouping := v.checkGrouping(sub)
			stream, found := v.findStream(sub)
			if !validGrouping || !found {
				continue
			}
			v.checkKey(sub, stream)

			switch first, ok := firsts[id]; {
			case subscribed[id]:
				v.problems.Addf(in.Pos, "%s reads %q twice%s; keep one of the two inputs", c, in.From, onStream(in.Stream))
			case ok:
				v.checkDirect(sub, first)
			default:
				firsts[id] = sub
			}
			subscribed[id] = true
		}
	}

	if slices.ContainsFunc(v.t.Components, func(c *Component) bool { return c.Kind == Spout }) {
		v.checkReach()
	} else if !v.gaps.has(nil, "spouts") {
		v.problems.Addf(cmp.Or(v.t.Places.Keys["spouts"], v.t.Pos), "the topology has no spout, so nothing would flow; add one under spouts")
	}
}

// findStream returns the stream that sub reads, if that is known for certain.
func (v *validator) findStream(sub subscription) (Stream, bool) {
	source := v.byName[sub.From]
	switch {
	case sub.From == "":
		v.problems.Addf(sub.Pos, "%s has an input with no source; add from: and a component's name", sub.bolt)
	case source == nil:
		if !v.gaps.has(nil, "spouts") && !v.gaps.has(nil, "bolts") {
			v.problems.Addf(sub.Pos, "%s reads %q%s, but the components are: %s",
				sub.bolt, sub.From, DidYouMean(sub.From, v.names), list(v.names))
		}
	case v.gaps.has(source, "outputs"):
		// What it emits is in doubt, and the reason has been reported.
	case len(source.Outputs) == 0:
		v.problems.Addf(sub.Pos, "%s reads %q, which declares no outputs; give it outputs, or read another component", sub.bolt, sub.From)
	default:
		if stream, ok := source.Output(sub.Stream); ok {
			return stream, true
		}
		names := source.streamNames()
		v.problems.Addf(sub.Pos, "%s reads the stream %q%s, but %q declares only: %s; name one with stream",
			sub.bolt, sub.Stream, DidYouMean(sub.Stream, names), sub.From, list(names))
	}
	return Stream{}, false
}

// checkGrouping checks what does not depend on the source.
func (v *validator) checkGrouping(sub subscription) (ok bool) {
	switch keyed := sub.Grouping == Fields || sub.Grouping == PartialKey; {
	case !sub.Grouping.valid():
		v.problems.Addf(sub.Pos, "%s reads %q with the unknown %s; the groupings are: %s",
			sub.bolt, sub.From, sub.Grouping, list(groupingNames))
	case !keyed && len(sub.Fields) > 0:
		v.problems.Addf(sub.Pos, "%s has fields with the grouping %s, which takes none; remove one or the other", sub.bolt, sub.Grouping)
	case sub.Grouping == Fields && len(sub.Fields) == 0:
		v.problems.Addf(sub.Pos, "%s groups on no fields; list some, or send everything to one task with grouping: global", sub.bolt)
	default:
		return true
	}
	return false
}

func (v *validator) checkKey(sub subscription, stream Stream) {
	if len(stream.Fields) == 0 {
		if sub.Grouping == Fields || sub.Grouping == PartialKey {
			v.problems.Addf(sub.Pos, "%s needs a key for the grouping %s, but %q emits no values%s; choose another grouping",
				sub.bolt, sub.Grouping, sub.From, onStream(sub.Stream))
		}
		return
	}
	for _, name := range sub.Fields {
		if !slices.Contains(stream.Fields, name) {
			v.problems.Addf(sub.Pos, "%s groups on %q, but %q emits%s only: %s",
				sub.bolt, name, sub.From, onStream(sub.Stream), list(stream.Fields))
		}
	}
	// A count past MaxTasks has been reported already.
	if tasks := v.t.TaskCount(sub.bolt); sub.Grouping == Fields && KeyGroups < tasks && tasks <= MaxTasks {
		v.problems.Addf(sub.Pos, "%s has %d tasks, but grouping on fields can feed only %d, one for each key group; give it fewer",
			sub.bolt, tasks, KeyGroups)
	}
}

// checkDirect compares sub with the first subscription to the same stream. An
// emit either names a task or does not, so it cannot serve both kinds.
func (v *validator) checkDirect(sub, first subscription) {
	if (sub.Grouping == Direct) != (first.Grouping == Direct) {
		v.problems.Addf(sub.Pos, "%s reads %q%s with the grouping %s, but %s with %s; give direct subscribers a stream of their own",
			sub.bolt, sub.From, onStream(sub.Stream), sub.Grouping, first.bolt, first.Grouping)
	}
}
