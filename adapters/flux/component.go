package flux

import (
	"slices"

	"github.com/polystorm/polystorm/topology"
)

// addComponents adds the spouts, and the bolts that some stream points to.
func (l *loader) addComponents(t *topology.Topology, doc *document) {
	for _, d := range doc.spouts {
		l.addComponent(t, d, topology.Spout)
	}
	for _, d := range doc.bolts {
		if slices.ContainsFunc(doc.streams, func(s stream) bool { return s.to == d.id }) {
			l.addComponent(t, d, topology.Bolt)
		} else if !l.partial {
			l.warnf(d.Pos(), "%s is left out, since no stream points to it; add one, or remove the bolt", d)
		}
	}
}

func (l *loader) addComponent(t *topology.Topology, d definition, kind topology.Kind) {
	c := &topology.Component{Name: d.id, Kind: kind, Pos: d.Pos(), Config: topology.Config{}}
	c.Places = topology.Places{
		Keys:   map[string]topology.Pos{"parallelism": d.Key("parallelism").Pos()},
		Config: map[string]topology.Pos{},
	}
	t.Components = append(t.Components, c)
	if !l.cleanly(func() { l.construct(t, c, d.Node) }) {
		l.doubtful = append(l.doubtful, c)
	}

	c.Parallelism = d.Key("parallelism").Tasks()
	addConfig(c.Config, c.Places.Config, d.Key("config"))
	if tasks := d.Key("numTasks").Tasks(); tasks != 0 {
		setConfig(c, topology.KeyTasks, tasks, d.Key("numTasks").Pos())
	}
	l.adaptConfig(c, c.Config, c.Places.Config)
}

// construct gives c the meaning of the Java object that n describes.
func (l *loader) construct(t *topology.Topology, c *topology.Component, n topology.Node) {
	className := n.Key("className")
	name := currentName(className.Name())
	switch k, known := findClass(func(k class) bool { return k.name == name }); {
	case name == "": // That has been reported.
	case !known:
		l.refuseClass(c, className)
	case k.kind != c.Kind:
		l.problems.Addf(className.Pos(), "%s is a %s, which is a %s; move it under %[3]ss, or change its class", c, simpleName(name), k.kind)
	case k.use == "":
		l.constructShell(t, c, n)
	default:
		c.Use = k.use
		l.constructStock(c, n, k)
	}
}

func (l *loader) constructStock(c *topology.Component, n topology.Node, k class) {
	arguments := n.Key("constructorArgs").Items()
	if k.name == wordSpoutClass && len(arguments) > 0 {
		if distributed := arguments[0]; !distributed.Bool() {
			setConfig(c, topology.KeyMaxTasks, 1, distributed.Pos())
		}
		arguments = arguments[1:]
	}
	if extra := slices.Concat(arguments, n.Key("properties").Items(), n.Key("configMethods").Items()); len(extra) > 0 {
		l.problems.Addf(extra[0].Pos(), "%s is a %s, which has no such argument, property or method; remove it", c, simpleName(k.name))
	}
}
