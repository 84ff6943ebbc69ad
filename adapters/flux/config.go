package flux

import (
	"maps"
	"slices"

	"github.com/polystorm/polystorm/topology"
)

// addConfig adds the keys of a config map.
func addConfig(config topology.Config, places map[string]topology.Pos, n topology.Node) {
	values, positions := n.Config()
	maps.Copy(config, values)
	maps.Copy(places, positions)
}

func setConfig(c *topology.Component, key string, value any, pos topology.Pos) {
	c.Config[key], c.Places.Config[key] = value, pos
}

// adaptConfig makes the config of c, or of the topology if c is nil, mean what it
// does on Storm, and warns of keys that have no effect.
func (l *loader) adaptConfig(c *topology.Component, config topology.Config, places map[string]topology.Pos) {
	for _, key := range slices.Sorted(maps.Keys(config)) {
		switch {
		case c != nil && topology.HoldsForWholeTopology(key):
			l.warnf(places[key], "%s: %s has no effect on a component, here or on Storm; move it to the config at the top", c, key)
			delete(config, key)
		case topology.NeedsJVM(key):
			l.warnf(places[key], "%s has no effect without a JVM", key)
		}
	}
	if serializer, ok := config[topology.KeySerializer].(string); ok {
		config[topology.KeySerializer] = currentName(serializer)
	}
}
