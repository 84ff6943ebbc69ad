package flux

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// shellMethods gives the parameters of each method of the shell wrappers.
var shellMethods = map[string][]string{
	"setDefaultStream":   {"[fields]"},
	"setNamedStream":     {"stream", "[fields]"},
	"addComponentConfig": {"key", "value"},
	"setEnv":             {"{NAME: value}"},
	"changeChildCWD":     {"true or false"},
}

// constructShell reads a FluxShellSpout or FluxShellBolt, in the order that Flux builds it.
func (l *loader) constructShell(t *topology.Topology, c *topology.Component, n topology.Node) {
	l.shellConstructor(c, n.Key("constructorArgs"))
	for _, property := range n.Key("properties").Items() {
		l.setProperty(c, property.Called(c.String()+": a property"))
	}
	for _, method := range n.Key("configMethods").Items() {
		l.callMethod(c, method.Called(c.String()+": a config method"))
	}
	if added, ok := c.Env["PATH"]; ok {
		c.Env["PATH"] = inheritedPath(t) + added
	}
}

func (l *loader) shellConstructor(c *topology.Component, list topology.Node) {
	readable := l.cleanly(func() {
		for i, argument := range list.Items() {
			switch {
			case !l.plain(argument):
			case i == 0:
				c.Run = argument.Called(c.String() + ": the command").Texts()
			case i == 1:
				declare(c, topology.DefaultStream, argument.Called(c.String()+": the list of fields"))
			default:
				l.problems.Addf(argument.Pos(), "%s takes only a command and fields; declare more streams with setNamedStream", list)
			}
		}
	})
	if readable && len(c.Run) == 0 {
		l.problems.Addf(list.Pos(), "%s names no program; write a command and fields, as in [[python3, split.py], [word]]", list)
	}
}

func (l *loader) setProperty(c *topology.Component, property topology.Node) {
	if !property.CheckKeys("name", "value", "ref") {
		return
	}
	if name := property.Key("name").Name(); property.Key("ref").IsSet() {
		l.refuseReference(property)
	} else if name != "" {
		l.call(c, property.Pos(), "set"+strings.ToUpper(name[:1])+name[1:], []topology.Node{property.Key("value")})
	}
}

func (l *loader) callMethod(c *topology.Component, method topology.Node) {
	if !method.CheckKeys("name", "args") {
		return
	}
	name, arguments := method.Key("name").Name(), method.Key("args").Items()
	for i := range arguments {
		if arguments[i] = arguments[i].Called(c.String() + ": an argument of " + name); !l.plain(arguments[i]) {
			return
		}
	}
	l.call(c, method.Pos(), name, arguments)
}

func (l *loader) call(c *topology.Component, pos topology.Pos, method string, arguments []topology.Node) {
	if !l.checkCall(c, pos, method, len(arguments)) {
		return
	}
	switch method {
	case "setDefaultStream":
		declare(c, topology.DefaultStream, arguments[0])
	case "setNamedStream":
		declare(c, arguments[0].Name(), arguments[1])
	case "addComponentConfig":
		setConfig(c, arguments[0].Name(), arguments[1].Value(), pos)
	case "setEnv":
		c.Env, c.Places.Keys["env"] = arguments[0].Env(), pos
	case "changeChildCWD":
		if !arguments[0].Bool() {
			l.warnf(pos, "%s: changeChildCWD has no effect, since all programs run in the scripts' folder; make its paths relative to that", c)
		}
	}
}

// checkCall reports whether a call can be made.
func (l *loader) checkCall(c *topology.Component, pos topology.Pos, method string, arguments int) bool {
	switch parameters, known := shellMethods[method]; {
	case method == "": // That has been reported.
	case !known:
		methods := slices.Sorted(maps.Keys(shellMethods))
		l.problems.Addf(pos, "%s has no method %q%s; its methods are: %s", c, method, topology.DidYouMean(method, methods), strings.Join(methods, ", "))
	case arguments != len(parameters):
		l.problems.Addf(pos, "%s: %s has the wrong number of arguments; write args: [%s]", c, method, strings.Join(parameters, ", "))
	default:
		return true
	}
	return false
}

// declare adds a stream, in place of any with the same name.
func declare(c *topology.Component, name string, fields topology.Node) {
	c.Outputs = slices.DeleteFunc(c.Outputs, func(s topology.Stream) bool { return s.Name == name })
	c.Outputs = append(c.Outputs, topology.Stream{Name: name, Fields: fields.Texts(), Pos: fields.Pos()})
}

// inheritedPath returns what Storm puts before a PATH that setEnv gives.
func inheritedPath(t *topology.Topology) string {
	path, ok := t.Settings(nil).Environment["PATH"]
	if !ok {
		path = os.Getenv("PATH")
	}
	return path + string(os.PathListSeparator)
}
