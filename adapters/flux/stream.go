package flux

import (
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// A stream is what Flux calls a subscription.
type stream struct {
	topology.Node
	// to is the bolt's name.
	to string
}

func readStreams(list topology.Node) (streams []stream) {
	for _, item := range list.Items() {
		if item = item.Called("a stream"); item.CheckKeys("from", "to", "grouping", "name") {
			if to := item.Key("to").Name(); to != "" {
				streams = append(streams, stream{item, to})
			}
		}
	}
	return streams
}

// addStreams turns each stream into an input of its bolt.
func (l *loader) addStreams(t *topology.Topology, doc *document) {
	for _, s := range doc.streams {
		i := slices.IndexFunc(t.Components, func(c *topology.Component) bool { return c.Kind == topology.Bolt && c.Name == s.to })
		if i < 0 {
			if !l.partial {
				l.reportNoBolt(s, doc.bolts)
			}
			continue
		}
		bolt, in := t.Components[i], topology.Input{Pos: s.Pos()}
		if l.cleanly(func() {
			in.From = s.Key("from").Name()
			l.checkSource(t.Component(in.From), in.Pos)
			l.readGrouping(&in, s.Key("grouping"), t.TaskCount(bolt))
		}) {
			l.subscribe(bolt, in)
		} else {
			l.doubtful = append(l.doubtful, bolt)
		}
	}
	l.allowSilentSpouts(t)
}

func (l *loader) reportNoBolt(s stream, bolts definitions) {
	var names []string
	for _, d := range bolts {
		names = append(names, d.id)
	}
	l.problems.Addf(s.Key("to").Pos(), "a stream points to %q%s, which is not a bolt; name one of the bolts: %s",
		s.to, topology.DidYouMean(s.to, names), strings.Join(names, ", "))
}

// declaresNothing reports whether c is known to be a program with no streams.
func (l *loader) declaresNothing(c *topology.Component) bool {
	return len(c.Run) > 0 && len(c.Outputs) == 0 && !slices.Contains(l.doubtful, c)
}

// checkSource forestalls validation, whose remedy would be in our own format's terms.
func (l *loader) checkSource(source *topology.Component, pos topology.Pos) {
	if source != nil && l.declaresNothing(source) {
		l.problems.Addf(pos, "a stream comes from %s, which declares no fields; list them after the command in its constructorArgs", source)
		l.doubtful = append(l.doubtful, source)
	}
}

// allowSilentSpouts lets a spout that nothing reads have no fields, as Storm does.
func (l *loader) allowSilentSpouts(t *topology.Topology) {
	for _, c := range t.Components {
		if c.Kind == topology.Spout && l.declaresNothing(c) {
			l.warnf(c.Pos, "%s declares no fields, so it can emit no values; list them after the command in its constructorArgs", c)
			c.Outputs = []topology.Stream{{Name: topology.DefaultStream}}
		}
	}
}

// subscribe adds an input, in place of any from the same stream.
func (l *loader) subscribe(bolt *topology.Component, in topology.Input) {
	i := slices.IndexFunc(bolt.Inputs, func(other topology.Input) bool { return other.From == in.From && other.Stream == in.Stream })
	if i < 0 {
		bolt.Inputs = append(bolt.Inputs, in)
		return
	}
	l.warnf(in.Pos, "this stream from %q to %q replaces the one at %s; remove one of them", in.From, bolt.Name, bolt.Inputs[i].Pos)
	bolt.Inputs[i] = in
}
