package flux

import (
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// refuseClass reports a spout or bolt that is written in Java.
func (l *loader) refuseClass(c *topology.Component, className topology.Node) {
	name := className.Name()
	l.problems.Addf(className.Pos(), "%s is the Java class %s, which needs a JVM; %s", c, name, replacement(c.Kind, currentName(name)))
}

// replacement says what to use in place of a Java spout or bolt.
func replacement(kind topology.Kind, name string) string {
	script := "a script under " + shellClass(kind)
	namesake, hasNamesake := findClass(func(k class) bool { return strings.EqualFold(simpleName(k.name), simpleName(name)) })
	switch {
	case hasNamesake:
		return "if you meant " + namesake.name + ", write that"
	case strings.HasPrefix(name, stormPackage+"kafka."):
		return "a built-in Kafka " + kind.String() + " is not available yet, so use a Kafka client from " + script
	case strings.Contains(name, "Window"):
		return "gather the window in " + script + ", and emit it on a tick"
	case strings.Contains(name, "Stateful"):
		return "keep the state in a database, from " + script
	case strings.HasPrefix(name, stormPackage):
		return "do its work in " + script
	default:
		return "do its work in " + script + ", which can also take the command and fields of a class that only starts one"
	}
}

func (l *loader) refuseHooks(hooks topology.Node) {
	for _, hook := range hooks.Items() {
		l.problems.Addf(hook.Pos(), "the worker hook %s needs a JVM; remove it, and do its work before or after the run",
			hook.Key("className").Name())
	}
}

// plain reports whether an argument is a value, and refuses a Java object.
func (l *loader) plain(argument topology.Node) bool {
	isObject := argument.HasOnly("ref") || argument.HasOnly("reflist")
	if isObject {
		l.refuseReference(argument)
	}
	return !isObject
}

func (l *loader) refuseReference(n topology.Node) {
	l.problems.Addf(n.Pos(), "%s refers to a Java object, which needs a JVM; write the value in its place", n)
}
