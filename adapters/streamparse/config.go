package streamparse

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/polystorm/polystorm/topology"
)

const logPrefix = "pystorm.log."

// deploymentKeys are the settings of an environment that components see under the same names.
var deploymentKeys = []string{"use_virtualenv", "install_virtualenv", "virtualenv_root", "virtualenv_name", "virtualenv_flags"}

// configure fills t.Config from each of its sources, the weakest first.
func (l *loader) configure(t *topology.Topology, env setting, class *topologyClass) {
	t.Config, t.Places.Config = topology.Config{}, map[string]topology.Pos{}
	if options := env.get("options"); expect[map[string]any](l, options, wantObject) {
		for key, option := range options.members {
			set(t, key, option.value, option.pos)
		}
	}
	l.configureLog(t, env)
	for _, key := range deploymentKeys {
		if s := env.get(key); s.value != nil {
			set(t, key, s.value, s.pos)
		}
	}
	for key, value := range class.Config {
		set(t, key, value, class.pos(class.ConfigLine))
	}
	for _, override := range l.Overrides {
		l.override(t, override)
	}

	if t.Config["topology.debug"] == true {
		t.Config[logPrefix+"level"] = "debug"
	}
	t.Config["topology.original_name"] = stem(class.file)
	l.dropAbsentLogFolder(t)
	for _, key := range slices.Sorted(maps.Keys(t.Config)) {
		if topology.NeedsJVM(key) {
			l.warnf(t.Places.Config[key], "%s has no effect without a JVM", key)
		}
	}
}

func set(t *topology.Topology, key string, value any, pos topology.Pos) {
	t.Config[key], t.Places.Config[key] = value, pos
}

func (l *loader) configureLog(t *topology.Topology, env setting) {
	log := env.get("log")
	expect[map[string]any](l, log, wantObject)
	for _, key := range []string{"path", "file"} {
		for _, s := range []setting{env.get("log_" + key), log.get(key)} { // The newer spelling wins.
			if expect[string](l, s, "text") && s.value != nil && s.value != "" {
				set(t, logPrefix+key, s.value, s.pos)
			}
		}
	}
	for _, key := range []string{"max_bytes", "backup_count"} {
		s := log.get(key)
		if number, ok := s.value.(json.Number); ok && !strings.ContainsAny(number.String(), ".eE") {
			set(t, logPrefix+key, number, s.pos)
		} else if s.value != nil {
			l.warnf(s.pos, "%s is ignored, as it is by streamparse; write it as a whole number, without quotes", key)
		}
	}
	if level := log.get("level"); expect[string](l, level, `text, such as "info"`) && level.value != nil {
		set(t, logPrefix+"level", strings.ToLower(level.value.(string)), level.pos)
	}
}

// dropAbsentLogFolder spares components the crash of logging to a folder that only the cluster has.
func (l *loader) dropAbsentLogFolder(t *topology.Topology) {
	const key = logPrefix + "path"
	folder, _ := t.Config[key].(string)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(t.Dir, folder)
	}
	if !isDir(folder) {
		l.warnf(t.Places.Config[key], "the log folder %s does not exist, so components will log here; create it to have files", folder)
		delete(t.Config, key)
	}
}

// override reads the value as a topology file would, by putting it in one.
func (l *loader) override(t *topology.Topology, override string) {
	pos := topology.Pos{File: "--option " + override}
	key, text, ok := strings.Cut(override, "=")
	if !ok || key == "" {
		l.problems.Addf(pos, "write it as key=value, such as topology.debug=true")
		return
	}
	var parsed yaml.Node
	if err := yaml.Unmarshal([]byte(text), &parsed); err != nil {
		l.problems.Addf(pos, "the value is not YAML (%v); put it in quotes if it is text", err)
		return
	}
	var value any
	if len(parsed.Content) > 0 {
		value = parsed.Content[0]
	}
	document, err := yaml.Marshal(map[string]any{"config": map[string]any{key: value}})
	var holder *topology.Topology
	if err == nil {
		holder, err = topology.Parse(pos.File, document)
	}
	if err != nil {
		for _, problem := range asProblems(pos.File, err) {
			l.problems.Addf(pos, "%s", problem.Message)
		}
		return
	}
	set(t, key, holder.Config[key], pos)
}
