package topology

import "time"

// Config is a flat map of Storm's dotted keys and the user's own. Its values
// are those that encoding/json can write.
type Config map[string]any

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
	// Debug logs every emit.
	Debug bool
	// Environment is added to every child's environment.
	Environment map[string]string
}
