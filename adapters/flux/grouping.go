package flux

import (
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

const customType = "CUSTOM"

// groupingTypes gives Flux's name for each grouping.
var groupingTypes = []string{
	topology.Shuffle:        "SHUFFLE",
	topology.Fields:         "FIELDS",
	topology.All:            "ALL",
	topology.Global:         "GLOBAL",
	topology.Direct:         "DIRECT",
	topology.None:           "NONE",
	topology.LocalOrShuffle: "LOCAL_OR_SHUFFLE",
	topology.PartialKey:     customType,
}

// readGrouping completes an input of a bolt with so many tasks.
func (l *loader) readGrouping(in *topology.Input, n topology.Node, tasks int) {
	if !n.CheckKeys("type", "streamId", "args", "customClass") {
		return
	}
	in.Stream = topology.DefaultStream
	if id := n.Key("streamId"); id.IsSet() {
		in.Stream = id.Name()
	}
	name, fields := n.Key("type").Name(), n.Key("args").Texts()
	in.Grouping = topology.Grouping(slices.Index(groupingTypes, name))
	switch {
	case name == "": // That has been reported.
	case in.Grouping < 0:
		l.problems.Addf(n.Key("type").Pos(), "a stream has the unknown grouping %q%s; the types are: %s",
			name, topology.DidYouMean(name, groupingTypes), strings.Join(groupingTypes, ", "))
	case name == customType:
		l.readCustomGrouping(in, n.Key("customClass"), tasks)
	case in.Grouping == topology.Fields && len(fields) == 0 && n.Key("args").IsSet():
		in.Grouping = topology.Global // Storm makes no difference between the two.
	case in.Grouping == topology.Fields && len(fields) == 0:
		l.problems.Addf(n.Pos(), "the grouping FIELDS has no fields; list them, as in args: [word]")
	case in.Grouping == topology.Fields:
		in.Fields = fields
	case len(fields) > 0:
		l.warnf(n.Key("args").Pos(), "args has no effect on the grouping %s; remove it, or use FIELDS", name)
	}
}

func (l *loader) readCustomGrouping(in *topology.Input, n topology.Node, tasks int) {
	if !n.CheckKeys(objectKeys...) {
		return
	}
	name, arguments := n.Key("className").Name(), n.Key("constructorArgs").Items()
	switch current := currentName(name); {
	case name == "": // That has been reported.
	case current == partialKeyClass && len(arguments) == 0:
	case current == partialKeyClass && len(arguments) == 1:
		in.Fields = l.referencedFields(arguments[0])
	case current == firstNClass && len(arguments) == 1:
		in.Grouping = l.firstN(arguments[0], tasks)
	default:
		l.problems.Addf(n.Key("className").Pos(), "the grouping %s needs a JVM; group on FIELDS with a key that the sender "+
			"works out, or use DIRECT and let it choose the task", name)
	}
}

// firstN returns the grouping that sends each tuple to a bolt's n lowest tasks.
func (l *loader) firstN(argument topology.Node, tasks int) topology.Grouping {
	n := argument.Tasks()
	if n > 1 && n != tasks {
		l.problems.Addf(argument.Pos(), "NGrouping to %d of %d tasks needs a JVM; use GLOBAL for one task or ALL for every task, "+
			"or DIRECT and let the sender choose", n, tasks)
	}
	if n == 1 {
		return topology.Global
	}
	return topology.All
}

// referencedFields returns the names in the Fields object that an argument refers to.
func (l *loader) referencedFields(argument topology.Node) []string {
	if argument.HasOnly("ref") {
		if i := l.objects.index(argument.Key("ref").Name()); i >= 0 {
			object := l.objects[i]
			arguments := object.Key("constructorArgs").Items()
			if currentName(object.Key("className").Name()) == fieldsClass && len(arguments) == 1 {
				return arguments[0].Texts()
			}
		}
	}
	l.problems.Addf(argument.Pos(), "PartialKeyGrouping takes a ref to its fields; give it the id of an entry under components, "+
		"such as {id: key, className: %s, constructorArgs: [[word]]}", fieldsClass)
	return nil
}
