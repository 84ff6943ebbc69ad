package streamparse

import (
	"maps"
	"slices"
	"strings"
)

const wantObject = "an object, in braces"

// chooseEnvironment returns an entry of envs, or an empty one if there is none to be had.
func (l *loader) chooseEnvironment(settings setting) setting {
	envs := settings.get("envs")
	if !expect[map[string]any](l, envs, wantObject) {
		return setting{}
	}
	names := slices.Sorted(maps.Keys(envs.members))
	name := l.Environment
	if name == "" && len(names) == 1 {
		name = names[0]
	}
	env, found := envs.members[name]
	switch {
	case found:
		expect[map[string]any](l, env, wantObject)
	case name != "" && len(names) == 0:
		l.problems.Addf(envs.pos, "there is no environment %q, nor any other; add it to envs, or leave out --environment", name)
	case name != "":
		l.problems.Addf(envs.pos, "there is no environment %q; the environments are: %s", name, strings.Join(names, ", "))
	case len(names) > 0:
		l.problems.Addf(envs.pos, "there are several environments; choose one with --environment: %s", strings.Join(names, ", "))
	}
	return env
}

// usesMsgpack reports whether the project asks for msgpack and can have it. It is
// never exchanged for JSON, which would turn bytes into text.
func (l *loader) usesMsgpack(settings, env setting, class *topologyClass) bool {
	const choices = `"json" or "msgpack"`
	serializer := env.get("serializer")
	if serializer.value == nil {
		serializer = settings.get("serializer")
	}
	if !expect[string](l, serializer, choices) {
		return false
	}
	switch serializer.value {
	case nil, "json":
	case "msgpack":
		if class.StandIn {
			return true
		}
		l.problems.Addf(serializer.pos, "the serializer msgpack works only on polystorm's stand-in for pystorm; run with --accelerate")
	default:
		l.problems.Addf(serializer.pos, "the serializer %q is unknown; use %s", serializer.value, choices)
	}
	return false
}
