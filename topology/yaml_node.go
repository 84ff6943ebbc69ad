package topology

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// A Dialect says how the YAML of another topology format differs from ours.
// Its files are read with the same limits and the same messages.
type Dialect struct {
	// Rewrite changes a file's text, by then UTF-8, before it is parsed.
	Rewrite func(file string, text []byte) []byte
	// Plain gives the value of an unquoted scalar, if it differs from ours.
	Plain func(text string) (value any, differs bool)
	// Repeated is told of a key that its map has already, and whose value wins.
	Repeated func(pos Pos, key string)
}

// ReadFile returns the top of a YAML file, if it can be read at all. Mistakes go
// to problems, as do those that the node's methods find later.
func (d Dialect) ReadFile(path string, problems *Problems) (Node, bool) {
	r := &reader{file: path, dialect: d, problems: problems, gaps: gaps{}}
	_, text, err := readFile(path)
	if err != nil {
		*problems = append(*problems, unreadable(path, err))
		return Node{}, false
	}
	root := r.document(text)
	if root == nil {
		return Node{}, false
	}
	return Node{r, field{root, r.pos(root), "the topology"}}, true
}

// A Node is a value in a YAML file. The methods that read it as one sort of
// value report it if it is another, and then return nothing.
type Node struct {
	r *reader
	f field
}

// Pos returns where the value, or its key, was written.
func (n Node) Pos() Pos { return n.f.pos }

// String returns what messages call the value.
func (n Node) String() string { return n.f.what }

// Called returns the node under another name for messages.
func (n Node) Called(what string) Node {
	n.f.what = what
	return n
}

// IsSet reports whether the value is there, and not null.
func (n Node) IsSet() bool { return !isNull(n.f.Node) }

// Key returns a map's value. One that is missing reads as null.
func (n Node) Key(name string) Node {
	what := n.f.what + ": " + name
	if n.f.Kind == yaml.MappingNode {
		for key, value := range entries(n.f.Node) {
			if key.Value == name {
				return Node{n.r, field{value, n.r.pos(key), what}}
			}
		}
	}
	return Node{n.r, field{&yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}, n.f.pos, what}}
}

// HasOnly reports whether the value is a map of just this key.
func (n Node) HasOnly(key string) bool { return len(n.f.Content) == 2 && n.Key(key).IsSet() }

// CheckKeys reports whether the value is a map with no keys but known ones.
func (n Node) CheckKeys(known ...string) bool {
	if !n.r.is(n.f, yaml.MappingNode, "a map with the keys: "+list(known)) {
		return false
	}
	ok := true
	for key := range entries(n.f.Node) {
		if !slices.Contains(known, key.Value) {
			n.r.unknownKey(key, n.f.what, known)
			ok = false
		}
	}
	return ok
}

// Items reads a list.
func (n Node) Items() (items []Node) {
	if n.r.is(n.f, yaml.SequenceNode, "a list") {
		for _, item := range n.f.Content {
			items = append(items, Node{n.r, field{item, n.r.pos(item), n.f.what + ": an entry"}})
		}
	}
	return items
}

// Name reads a scalar that must be there, as it was written.
func (n Node) Name() string {
	name, _ := n.r.name(n.f)
	return name
}

// Texts reads a list of scalars as they were written.
func (n Node) Texts() []string {
	texts, _ := n.r.texts(n.f)
	return texts
}

// Bool reads true or false. Null is false.
func (n Node) Bool() (value bool) {
	if n.IsSet() {
		value, _ = n.r.boolean(n.unquoted())
	}
	return value
}

// Tasks reads a number of tasks. Null is zero.
func (n Node) Tasks() int {
	if !n.IsSet() {
		return 0
	}
	return n.r.parallelism(n.unquoted())
}

// unquoted lets "2" be a number where nothing but a number can stand.
func (n Node) unquoted() field {
	bare := *n.f.Node
	bare.Style, bare.Tag = 0, ""
	return field{&bare, n.f.pos, n.f.what}
}

// Value reads anything, as JSON would hold it.
func (n Node) Value() any { return n.r.value(n.f.Node) }

// Env reads a map of variables.
func (n Node) Env() map[string]string { return n.r.env(n.f) }

// Config reads a config map, and where each of its keys was written.
func (n Node) Config() (Config, map[string]Pos) { return n.r.config(n.f) }
