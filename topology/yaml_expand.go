package topology

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

const (
	// maxDepth matches the limit on multilang frames, in which config travels.
	maxDepth = 64
	// maxAliased caps the bytes that aliases add to a file, since a few lines
	// of them can stand for gigabytes. Each value counts as its text plus
	// valueOverhead.
	maxAliased    = 4 << 20
	valueOverhead = 16
)

var standardTags = []string{"!!map", "!!seq", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!timestamp", "!!merge"}

// An expander rewrites a YAML tree in place. An alias becomes a pointer to its
// anchor's node, so nothing is copied before the total is known to be modest.
type expander struct {
	*reader
	// anchored holds the anchors that have been expanded to their end.
	anchored map[*yaml.Node]extent
	aliased  int
}

// An extent is the size of a node with its aliases written out.
type extent struct{ bytes, depth int }

// expand resolves aliases and merge keys, and drops repeated keys. It returns
// nil if the result would be endless or too large.
func (r *reader) expand(root *yaml.Node) *yaml.Node {
	r.repeated = map[*yaml.Node][]string{}
	e := expander{reader: r, anchored: map[*yaml.Node]extent{}}
	if _, ok := e.node(root); !ok {
		return nil
	}
	return root
}

func (e *expander) node(n *yaml.Node) (extent, bool) {
	if n.Kind == yaml.AliasNode {
		return e.alias(n)
	}
	if !slices.Contains(standardTags, n.ShortTag()) {
		e.problems.Addf(e.pos(n), "the YAML tag %s means nothing here; remove it, or put the value in quotes", n.Tag)
	}
	size := extent{bytes: valueOverhead + len(n.Value)}
	for i, child := range n.Content {
		inner, ok := e.node(child)
		if !ok {
			return extent{}, false
		}
		size = extent{size.bytes + inner.bytes, max(size.depth, inner.depth+1)}
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
	}
	if size.depth > maxDepth {
		e.problems.Addf(e.pos(n), "lists and maps nest more than %d deep here; flatten them", maxDepth)
		return extent{}, false
	}
	if n.Kind == yaml.MappingNode {
		e.flatten(n)
	}
	if n.Anchor != "" {
		e.anchored[n] = size
	}
	return size, true
}

func (e *expander) alias(n *yaml.Node) (extent, bool) {
	size, ended := e.anchored[n.Alias]
	if !ended {
		e.problems.Addf(e.pos(n), "the alias *%s is inside its own anchor, so it never ends; remove it", n.Value)
		return extent{}, false
	}
	if e.aliased += size.bytes; e.aliased > maxAliased {
		e.problems.Addf(e.pos(n), "by *%s, aliases have added over %d MiB to the file; use fewer, and do not nest them",
			n.Value, maxAliased>>20)
		return extent{}, false
	}
	return size, true
}

// flatten leaves each key in the map n once. Its own keys win over merged ones,
// and earlier merged maps over later ones.
func (e *expander) flatten(n *yaml.Node) {
	var content, merged []*yaml.Node
	seen := map[string]*yaml.Node{}
	for key, value := range entries(n) {
		switch first := seen[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			e.problems.mismatch(e.pos(key), "this key", describeNode(key), "a name; quote it if it is text")
		case key.ShortTag() == "!!merge":
			merged = append(merged, e.mergedMaps(key, value)...)
		case first != nil && e.dialect.Repeated != nil:
			e.dialect.Repeated(e.pos(key), key.Value)
			at := slices.Index(content, first)
			content[at], content[at+1], seen[key.Value] = key, value, key
		case first != nil:
			e.problems.Addf(e.pos(key), "the key %q is already on line %d; remove or rename one of them", key.Value, first.Line)
			e.repeated[n] = append(e.repeated[n], key.Value)
		default:
			seen[key.Value] = key
			content = append(content, key, value)
		}
	}
	for _, source := range merged {
		for key, value := range entries(source) {
			if seen[key.Value] == nil {
				seen[key.Value] = key
				content = append(content, key, value)
			}
		}
	}
	n.Content = content
}

func (e *expander) mergedMaps(key, value *yaml.Node) []*yaml.Node {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			e.problems.mismatch(e.pos(key), "what << merges", describeNode(source), "a map, as in <<: *defaults")
			return nil
		}
	}
	return sources
}
