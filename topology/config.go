package topology

import (
	"maps"
	"math"
	"time"
)

// Config is a flat map of Storm's dotted keys and the user's own. Its values
// are those that encoding/json can write.
type Config map[string]any

// KeyDropUndeclared is the component config key for Settings.DropUndeclared. Some
// streamparse projects depend on it.
const KeyDropUndeclared = "polystorm.drop.undeclared.emits"

// Settings holds the config keys that the host obeys, resolved for one component.
type Settings struct {
	// MessageTimeout is how long a bolt may hold a tuple it has read.
	MessageTimeout time.Duration
	// Timeouts is false if held tuples never time out.
	Timeouts bool
	// Tracking is false if spouts' tuples are acked as soon as they are emitted.
	Tracking bool
	// MaxSpoutPending caps a spout task's unfinished trees; zero means unset.
	MaxSpoutPending int
	// Tick is the period of a bolt's ticks; zero means none.
	Tick time.Duration
	// SubprocessTimeout is how long a child may take to start, or stay silent.
	SubprocessTimeout time.Duration
	// SpoutIdleWait is the pause after a spout had nothing to emit.
	SpoutIdleWait time.Duration
	// LoadAware lets a shuffle pass over tasks whose queues are full.
	LoadAware bool
	// DropUndeclared makes a bolt with no outputs drop its emits, where they would be refused.
	DropUndeclared bool
	// Debug logs every emit.
	Debug bool
	// Environment is added to every child's environment.
	Environment map[string]string
}

// Settings resolves the config for c, or for the whole topology if c is nil.
func (t *Topology) Settings(c *Component) Settings {
	s := Settings{
		MessageTimeout:    t.duration(c, keyMessageTimeout, time.Second),
		Timeouts:          t.setting(c, keyTimeouts) == true,
		Tracking:          t.integer(c, keyAckers) > 0,
		MaxSpoutPending:   t.integer(c, keyMaxSpoutPending),
		Tick:              t.tick(c),
		SubprocessTimeout: t.duration(c, keySubprocessTimeout, time.Second),
		SpoutIdleWait:     t.duration(c, keySpoutIdleWait, time.Millisecond),
		LoadAware:         t.setting(c, keyNoLoadAware) == false,
		DropUndeclared:    c != nil && c.Config[KeyDropUndeclared] == true,
		Debug:             t.setting(c, keyDebug) == true,
	}
	if s.SubprocessTimeout == 0 {
		s.SubprocessTimeout = t.duration(c, keyWorkerTimeout, time.Second)
	}
	s.Environment, _ = asTextMap(t.setting(c, KeyEnvironment))
	return s
}

// ChildConfig returns the `conf` of c's handshake, except for storm.id. The map
// is the caller's, but lists and maps within it are shared with the topology.
func (t *Topology) ChildConfig(c *Component) Config {
	conf := Config{}
	maps.Copy(conf, t.Config)
	maps.Copy(conf, c.Config)
	for key := range stormKeys {
		conf[key] = t.setting(c, key)
	}
	if conf[keySubprocessTimeout] == nil {
		delete(conf, keySubprocessTimeout) // The one key that Storm's defaults lack.
	}
	conf[keyName] = t.Name

	switch {
	case c.Kind == Spout:
		// Storm expires a spout's trees on ticks, so it overwrites their period.
		conf[KeyTick] = conf[keyMessageTimeout]
	case c.Tick%time.Second != 0:
		conf[KeyTick] = c.Tick.Seconds()
	case c.Tick != 0:
		conf[KeyTick] = int(c.Tick / time.Second)
	}
	return conf
}

func (t *Topology) tick(c *Component) time.Duration {
	switch {
	case c != nil && c.Kind == Spout:
		return 0
	case c != nil && c.Tick != 0:
		return c.Tick
	default:
		return t.duration(c, KeyTick, time.Second)
	}
}

// setting returns the value of one of stormKeys for c, which may be nil. A null
// on a component cancels the topology's value. So does one that Validate refuses.
func (t *Topology) setting(c *Component, name string) any {
	key, value := stormKeys[name], t.Config[name]
	if c != nil && key.perComponent {
		if own, ok := c.Config[name]; ok {
			value = own
		}
	}
	if !key.rule.allows(value) {
		return key.fallback
	}
	return value
}

func (t *Topology) integer(c *Component, key string) int {
	n, _ := asInt(t.setting(c, key))
	return n
}

func (t *Topology) duration(c *Component, key string, unit time.Duration) time.Duration {
	n, _ := asFloat(t.setting(c, key))
	return time.Duration(math.Round(n * float64(unit)))
}
