package topology

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

var inputKeys = []string{"from", "stream", "fields", "grouping"}

// outputs reads the default stream's fields, or a map of streams to theirs.
func (r *reader) outputs(f field) (streams []Stream, ok bool) {
	if f.Kind != yaml.MappingNode {
		fields, ok := r.texts(f)
		if len(fields) == 0 {
			return nil, ok
		}
		return []Stream{{Name: DefaultStream, Fields: fields, Pos: f.pos}}, true
	}
	ok = true
	for key, value := range entries(f.Node) {
		if fields, readable := r.texts(field{value, r.pos(key), f.what + " " + key.Value}); readable {
			streams = append(streams, Stream{Name: key.Value, Fields: fields, Pos: r.pos(key)})
		} else {
			ok = false
		}
	}
	return streams, ok
}

// inputs leaves out those it cannot wholly read, lest they be misjudged.
func (r *reader) inputs(c *Component, f field) (inputs []Input, ok bool) {
	want := wantList(f.Node)
	if f.Kind == yaml.MappingNode {
		want = "a list, such as [{from: split, fields: [word]}]"
	}
	if !r.is(f, yaml.SequenceNode, want) {
		return nil, false
	}
	for _, item := range f.Content {
		if in, readable := r.input(c, item); readable {
			inputs = append(inputs, in)
		}
	}
	return inputs, len(inputs) == len(f.Content)
}

func (r *reader) input(c *Component, n *yaml.Node) (in Input, ok bool) {
	in = Input{Stream: DefaultStream, Pos: r.pos(n)}
	what := keyOf(c, "an input")
	if n.Kind != yaml.MappingNode {
		in.From, ok = r.name(field{n, in.Pos, what})
		return in, ok
	}

	before := len(*r.problems)
	var hasFields, hasGrouping bool
	for key, value := range entries(n) {
		f := field{value, r.pos(key), keyOf(c, key.Value)}
		switch key.Value {
		case "from":
			in.From, _ = r.name(f)
		case "stream":
			in.Stream, _ = r.name(f)
		case "fields":
			in.Fields, _ = r.texts(f)
			hasFields = true
		case "grouping":
			in.Grouping = r.grouping(c, f)
			hasGrouping = true
		default:
			r.unknownKey(key, what, inputKeys)
		}
	}
	if hasFields && !hasGrouping {
		in.Grouping = Fields
	}
	return in, len(*r.problems) == before
}

func (r *reader) grouping(c *Component, f field) Grouping {
	name, ok := r.name(f)
	if name == "local" {
		return LocalOrShuffle
	}
	index := slices.Index(groupingNames, name)
	if ok && index < 0 {
		r.problems.Addf(f.pos, "%s has an unknown grouping %q%s; the groupings are: %s",
			c, name, DidYouMean(name, groupingNames), list(groupingNames))
	}
	return Grouping(index)
}
