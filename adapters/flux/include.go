package flux

import "github.com/polystorm/polystorm/topology"

// readWithIncludes is like read, for the file that was named on the command line.
func (l *loader) readWithIncludes(path string, place layout) *document {
	doc := l.read(path)
	if doc == nil {
		return nil
	}
	l.gather(func() {
		for _, entry := range doc.root.Key("includes").Called("includes").Items() {
			l.include(doc, entry.Called("an include"), place)
		}
	})
	l.refuseHooks(doc.root.Key("workerHooks").Called("workerHooks"))
	if source := doc.root.Key("topologySource"); source.IsSet() {
		l.problems.Addf(source.Pos(), "topologySource builds the graph in Java, which needs a JVM; "+
			"list its spouts, bolts and streams in this file instead")
		l.partial = true
	}
	return doc
}

func (l *loader) include(doc *document, entry topology.Node, place layout) {
	if !entry.CheckKeys("file", "resource", "override") {
		return
	}
	name := entry.Key("file").Name()
	if name == "" {
		return
	}
	path, err := place.findInclude(name, entry.Key("resource").Bool())
	if err != nil {
		l.problems.Addf(entry.Pos(), "%v", err)
		return
	}
	included := l.read(path)
	if included == nil {
		return
	}
	for _, key := range []string{"includes", "workerHooks", "topologySource"} {
		if ignored := included.root.Key(key); ignored.IsSet() {
			l.warnf(ignored.Pos(), "%s has no effect in an included file; move it to %s", key, doc.root.Pos().File)
		}
	}
	doc.merge(included, entry.Key("override").Bool())
}

// merge adds other to doc. What doc has already stays, unless override is set.
func (doc *document) merge(other *document, override bool) {
	t, from := doc.topology, other.topology
	if from.Name != "" && (override || t.Name == "") {
		t.Name, t.Places.Keys["name"] = from.Name, from.Places.Keys["name"]
	}
	for key, value := range from.Config {
		if _, has := t.Config[key]; override || !has {
			t.Config[key], t.Places.Config[key] = value, from.Places.Config[key]
		}
	}
	doc.objects.add(override, other.objects...)
	doc.spouts.add(override, other.spouts...)
	doc.bolts.add(override, other.bolts...)
	doc.streams = append(doc.streams, other.streams...)
}
