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

// checkSerializer refuses msgpack rather than change it: JSON would turn bytes into text.
func (l *loader) checkSerializer(settings, env setting) {
	serializer := env.get("serializer")
	if serializer.value == nil {
		serializer = settings.get("serializer")
	}
	if !expect[string](l, serializer, `"json"`) {
		return
	}
	switch serializer.value {
	case nil, "json":
	case "msgpack":
		l.problems.Addf(serializer.pos, `the serializer msgpack needs its counterpart in a JVM; use "json", which carries text but not bytes`)
	default:
		l.problems.Addf(serializer.pos, `the serializer %q is unknown; use "json"`, serializer.value)
	}
}
