package topology

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A reader turns one YAML file into a Topology, and carries on past mistakes.
type reader struct {
	// locate, if set, gives the position that a line stands for.
	locate   func(line int) Pos
	file     string
	dialect  Dialect
	problems *Problems
	gaps     gaps
	// repeated lists, for each map, the keys that lost a second value.
	repeated map[*yaml.Node][]string
}

// A field is a value, with the place and the name that messages give it.
type field struct {
	*yaml.Node
	pos  Pos
	what string
}

func (r *reader) pos(n *yaml.Node) Pos {
	if r.locate != nil {
		return r.locate(n.Line)
	}
	return Pos{r.file, n.Line}
}

func (r *reader) mismatch(f field, want string) {
	r.problems.mismatch(f.pos, f.what, describeNode(f.Node), want)
}

// is reports whether f is of the given kind. Nothing at all counts as an empty
// list or map, which is what remains when all entries are commented out.
func (r *reader) is(f field, kind yaml.Kind, want string) bool {
	ok := f.Kind == kind || isNull(f.Node)
	if !ok {
		r.mismatch(f, want)
	}
	return ok
}

// name reads a scalar that must be there, as it was written.
func (r *reader) name(f field) (string, bool) {
	if f.Kind != yaml.ScalarNode || f.Value == "" {
		r.mismatch(f, "a name")
		return "", false
	}
	return f.Value, true
}

// texts reads a list of scalars as they were written.
func (r *reader) texts(f field) ([]string, bool) {
	if !r.is(f, yaml.SequenceNode, wantList(f.Node)) {
		return nil, false
	}
	var texts []string
	for _, item := range f.Content {
		if item.Kind != yaml.ScalarNode {
			r.problems.Addf(r.pos(item), "%s holds %s, but takes only text; put that item in quotes", f.what, describeNode(item))
			return nil, false
		}
		texts = append(texts, item.Value)
	}
	return texts, true
}

// wantList shows the list that a scalar was probably meant to be.
func wantList(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		return "a list"
	}
	return "a list: write " + flowList(strings.Fields(strings.ReplaceAll(n.Value, ",", " ")))
}

var plainWord = regexp.MustCompile(`^-*[\pL\pN_./][\pL\pN_./=-]*$`)

func flowList(items []string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = item
		if !plainWord.MatchString(item) {
			written[i] = fmt.Sprintf("%q", item)
		}
	}
	return "[" + strings.Join(written, ", ") + "]"
}

func (r *reader) boolean(f field) (value, ok bool) {
	if value, ok = r.scalar(f.Node).(bool); !ok {
		r.mismatch(f, trueOrFalse.want)
	}
	return value, ok
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func describeNode(n *yaml.Node) string { return describe(convert(n, scalar)) }

// entries yields a map's keys and values.
func entries(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for pair := range slices.Chunk(n.Content, 2) {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}
