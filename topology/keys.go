package topology

import (
	"fmt"
	"regexp"
)

// Storm's config keys that mean something here.
const (
	keyName              = "topology.name"
	keyMessageTimeout    = "topology.message.timeout.secs"
	keyTimeouts          = "topology.enable.message.timeouts"
	keyAckers            = "topology.acker.executors"
	keyMaxSpoutPending   = "topology.max.spout.pending"
	KeyTick              = "topology.tick.tuple.freq.secs"
	KeyTasks             = "topology.tasks"
	KeyMaxTasks          = "topology.max.task.parallelism"
	keyDebug             = "topology.debug"
	keySubprocessTimeout = "topology.subprocess.timeout.secs"
	keyWorkerTimeout     = "supervisor.worker.timeout.secs"
	keyShellPending      = "topology.shellbolt.max.pending"
	keyReceiveBuffer     = "topology.executor.receive.buffer.size"
	keySpoutIdleWait     = "topology.spout.wait.progressive.level3.sleep.millis"
	keyWorkers           = "topology.workers"
	KeyEnvironment       = "topology.environment"
	keyNoLoadAware       = "topology.disable.loadaware.messaging"
	KeySerializer        = "topology.multilang.serializer"
)

const jsonSerializer = "org.apache.storm.multilang.JsonSerializer"

// A stormKey describes one of Storm's config keys.
type stormKey struct {
	rule rule
	// fallback applies where the key is unset or null.
	fallback any
	// perComponent says that a component may override the topology's value.
	perComponent bool
}

var stormKeys = map[string]stormKey{
	keyMessageTimeout:    {rule: seconds, fallback: 30},
	keyTimeouts:          {rule: trueOrFalse, fallback: true},
	keyAckers:            {rule: wholeFrom(0), fallback: 1},
	keyMaxSpoutPending:   {rule: wholeFrom(1), perComponent: true},
	KeyTick:              {rule: seconds, perComponent: true},
	KeyTasks:             {rule: wholeFrom(1), perComponent: true},
	KeyMaxTasks:          {rule: wholeFrom(1), perComponent: true},
	keyDebug:             {rule: trueOrFalse, fallback: false, perComponent: true},
	keySubprocessTimeout: {rule: seconds},
	keyWorkerTimeout:     {rule: seconds, fallback: 30},
	keyShellPending:      {rule: wholeFrom(1), fallback: 100},
	keyReceiveBuffer:     {rule: wholeFrom(1), fallback: 32768},
	keySpoutIdleWait:     {rule: milliseconds, fallback: 1},
	keyWorkers:           {rule: wholeFrom(1), fallback: 1},
	KeyEnvironment:       {rule: environment},
	keyNoLoadAware:       {rule: trueOrFalse, fallback: false},
	KeySerializer:        {rule: onlyJSON, fallback: jsonSerializer},
}

// HoldsForWholeTopology reports whether name is a config key that no component may set.
func HoldsForWholeTopology(name string) bool {
	key, known := stormKeys[name]
	return known && !key.perComponent
}

var jvmKey = regexp.MustCompile(`childopts$|^topology\.(kryo\.|classpath|metrics\.(consumer\.register|reporters)$|` +
	`auto\.task\.hooks$|auto-credentials$|event\.logger\.register$|state\.(provider|kryo)|(spout|bolt|backpressure)\.wait\.strategy$)`)

// NeedsJVM reports whether name is a config key that names Java classes or tunes the JVM.
func NeedsJVM(name string) bool { return jvmKey.MatchString(name) }

// A rule says which values a key takes, to the machine and to the user.
type rule struct {
	allows func(value any) bool
	want   string
}

// maxSetting is Java's largest int, which bounds these numbers in Storm too.
// As seconds, it still fits a time.Duration.
const maxSetting = 1<<31 - 1

var (
	seconds      = rule{numberFrom(0.001), fmt.Sprintf("a number of seconds from 0.001 to %d, with no unit", maxSetting)}
	milliseconds = rule{numberFrom(0), fmt.Sprintf("a number of milliseconds from 0 to %d, with no unit", maxSetting)}
	trueOrFalse  = rule{
		func(value any) bool { _, ok := value.(bool); return ok },
		"true or false",
	}
	environment = rule{
		func(value any) bool { _, ok := asTextMap(value); return ok },
		"a map that gives each variable one value",
	}
	onlyJSON = rule{
		func(value any) bool { return value == jsonSerializer },
		jsonSerializer + ", as children speak only JSON here; remove the key",
	}
)

func numberFrom(least float64) func(any) bool {
	return func(value any) bool {
		n, ok := asFloat(value)
		return ok && least <= n && n <= maxSetting
	}
}

func wholeFrom(least int) rule {
	return rule{
		func(value any) bool {
			n, ok := asInt(value)
			return ok && least <= n && n <= maxSetting
		},
		fmt.Sprintf("a whole number from %d to %d", least, maxSetting),
	}
}
