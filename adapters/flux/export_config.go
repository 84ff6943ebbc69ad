package flux

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/polystorm/polystorm/topology"
)

// timeKey matches the keys of Storm's that are times, all of which it wants whole.
var timeKey = regexp.MustCompile(`^(topology|supervisor)\..*\.(secs|millis)$`)

func (e *exporter) topologyConfig() (m mapping) {
	for _, key := range slices.Sorted(maps.Keys(e.t.Config)) {
		value := e.t.Config[key]
		e.checkWhole(cmp.Or(e.t.Places.Config[key], e.t.Pos), key, value)
		switch {
		case value == nil && topology.HoldsForWholeTopology(key): // It means the default, which on Storm null does not.
		case key == topology.KeyEnvironment:
			m = append(m, pair{key, e.t.Settings(nil).Environment})
		default:
			m = append(m, pair{key, value})
		}
	}
	return m
}

// componentConfig returns the config of a program, its tick included.
func (e *exporter) componentConfig(c *topology.Component) topology.Config {
	config := topology.Config{}
	maps.Copy(config, c.Config)
	delete(config, topology.KeyTasks) // The parallelism takes it into account.
	if c.Tick != 0 {
		config[topology.KeyTick] = int(c.Tick / time.Second)
	}
	if c.Tick%time.Second != 0 {
		e.problems.Addf(cmp.Or(c.Places.Keys["tick"], c.Pos), "%s ticks every %s, but Storm's ticks are whole seconds; round it", c, c.Tick)
	}
	for _, key := range slices.Sorted(maps.Keys(config)) {
		value, pos := config[key], cmp.Or(c.Places.Config[key], c.Pos)
		e.checkWhole(pos, key, value)
		if value == nil {
			e.problems.Addf(pos, "%s: %s is null, which Flux cannot give a component; remove it, and set the key only on the components that need it", c, key)
		} else if m, ok := value.(map[string]any); ok && len(m) == 1 && (m["ref"] != nil || m["reflist"] != nil) {
			e.problems.Addf(pos, "%s: %s is a map that Flux would take for a reference to a Java object; rename its key, or add another", c, key)
		}
	}
	return config
}

func (e *exporter) checkWhole(pos topology.Pos, key string, value any) {
	if n, err := strconv.ParseFloat(fmt.Sprint(value), 64); err == nil && n != math.Trunc(n) && timeKey.MatchString(key) {
		e.problems.Addf(pos, "%s is %v, but Storm takes only a whole number; round it", key, value)
	}
}

// checkStock refuses what would make a Java class differ from its stand-in.
func (e *exporter) checkStock(c *topology.Component, k class) {
	if c.Kind == topology.Bolt && c.Use != printUse && e.t.Settings(nil).Tick != 0 {
		e.problems.Addf(c.Pos, "%s becomes a %s, which takes ticks for input; move %s from the top to the bolts that need it",
			c, simpleName(k.name), topology.KeyTick)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Config)) {
		if key != topology.KeyTasks && key != topology.KeyMaxTasks { // The parallelism takes these into account.
			e.problems.Addf(cmp.Or(c.Places.Config[key], c.Pos), "%s becomes a %s, to which Flux cannot give config; remove %s, or move it to the top",
				c, simpleName(k.name), key)
		}
	}
}
