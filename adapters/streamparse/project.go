package streamparse

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

const (
	configName = "config.json"
	keySpecs   = "topology_specs"
	usualSpecs = "topologies"
)

// A project is what a path on the command line points to.
type project struct {
	config string
	// topology is the file that was named, if one was.
	topology string
}

func findProject(path string) (project, bool) {
	switch {
	case isDir(path):
		config := filepath.Join(path, configName)
		_, err := os.Stat(config)
		return project{config: config}, isConfig(config) || err == nil && isDir(filepath.Join(path, usualSpecs))
	case filepath.Base(path) == configName:
		return project{config: path}, isConfig(path)
	case filepath.Ext(path) == ".py" || filepath.Ext(path) == ".clj":
		return findOwner(path)
	}
	return project{}, false
}

// findOwner looks upwards for the project that keeps its topologies where file is.
func findOwner(file string) (project, bool) {
	for dir := filepath.Dir(file); ; dir = filepath.Join(dir, "..") {
		if config := filepath.Join(dir, configName); isConfig(config) {
			// A config.json that cannot be read claims the file, so that its mistake is reported.
			settings, err := readSettings(config)
			return project{config, file}, err != nil || sameFile(specsDir(settings), filepath.Dir(file))
		}
		if !isDir(dir) || sameFile(dir, filepath.Join(dir, "..")) {
			return project{}, false
		}
	}
}

// isConfig tells streamparse's config.json from others, even if its syntax is wrong.
func isConfig(path string) bool {
	text, err := readText(path)
	return err == nil && (bytes.Contains(text, []byte(keySpecs)) || bytes.Contains(text, []byte(`"envs"`)))
}

func specsDir(settings setting) string {
	dir, _ := settings.get(keySpecs).value.(string)
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(filepath.Dir(settings.pos.File), cmp.Or(dir, usualSpecs))
}

// chooseTopology returns the topology's file and the absolute folder of its
// code, or nothing if it has recorded a problem.
func (l *loader) chooseTopology(p project, settings setting) (file, src string) {
	specs, dir := settings.get(keySpecs), specsDir(settings)
	if !expect[string](l, specs, "the name of a folder") {
		return "", ""
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		l.problems.Addf(specs.pos, "cannot list the topologies: %v; set %s to their folder", err, keySpecs)
		return "", ""
	}
	if file = l.chooseFile(p, dir, entries); file == "" {
		return "", ""
	}
	for _, parent := range []string{filepath.Join(dir, ".."), filepath.Dir(p.config)} {
		if src, err := filepath.Abs(filepath.Join(parent, "src")); err == nil && isDir(src) {
			return file, src
		}
	}
	l.problems.Addf(topology.Pos{File: p.config}, "the project has no src folder; make one beside this file, for its spouts and bolts")
	return "", ""
}

func (l *loader) chooseFile(p project, dir string, entries []os.DirEntry) string {
	name, pos := strings.TrimSuffix(l.Name, ".py"), topology.Pos{File: dir}
	if p.topology != "" {
		if name != "" && name != stem(p.topology) {
			l.problems.Addf(topology.Pos{File: p.topology}, "--name asks for another topology, %q; leave it out, or name the project's folder", name)
			return ""
		}
		name = stem(p.topology)
	}
	python, clojure := stems(entries, ".py"), stems(entries, ".clj")
	switch {
	case slices.Contains(python, name):
		return filepath.Join(dir, name+".py")
	case name == "" && len(python) == 1:
		return filepath.Join(dir, python[0]+".py")
	case slices.Contains(clojure, name) || len(python) == 0 && len(clojure) > 0:
		l.problems.Addf(topology.Pos{File: filepath.Join(dir, cmp.Or(name, clojure[0])+".clj")},
			"a topology in Clojure needs a JVM; write it as a streamparse Topology class, or in polystorm's YAML")
	case len(python) == 0:
		l.problems.Addf(pos, "there is no topology here; add a .py file with a Topology class")
	case name == "":
		l.problems.Addf(pos, "there are several topologies; choose one with --name: %s", strings.Join(python, ", "))
	default:
		l.problems.Addf(pos, "there is no topology %q; the topologies are: %s", name, strings.Join(python, ", "))
	}
	return ""
}

// stems passes over __init__.py, and the hidden files that editors and archives leave.
func stems(entries []os.DirEntry, extension string) (names []string) {
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && name != "__init__" && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
	}
	return names
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
