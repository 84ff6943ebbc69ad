package flux

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/polystorm/polystorm/adapters/file"
	"github.com/polystorm/polystorm/adapters/stdout"
	"github.com/polystorm/polystorm/adapters/stock"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

var catalog = append(tuple.Library{stdout.Print(io.Discard), file.Sink()}, stock.Definitions()...).Catalog()

// classNames lets a test's YAML abbreviate them.
var classNames = strings.NewReplacer("SPOUT", shellSpoutClass, "BOLT", shellBoltClass, "WORDS", wordSpoutClass, "STORM.", stormPackage)

type files map[string]string

// enter makes a folder of the files the current one.
func (fs files) enter(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	t.Chdir(dir)
	for name, text := range fs {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(classNames.Replace(strings.TrimPrefix(text, "\n"))), 0o644))
	}
	return dir
}

func mustLoad(t *testing.T, path string, o Options) (loaded *topology.Topology, warnings []string) {
	t.Helper()
	o.Warn = func(warning string) { warnings = append(warnings, warning) }
	loaded, err := Load(path, o, catalog)
	must(t, err)
	return loaded, warnings
}

// native loads a topology in our own format.
func native(t *testing.T, text string) *topology.Topology {
	t.Helper()
	parsed, err := topology.Parse("native.yaml", []byte(strings.TrimPrefix(text, "\n")))
	must(t, err)
	must(t, parsed.Validate(catalog).Err())
	return parsed
}

// graph describes all that decides how a topology runs, a line for each component.
func graph(t *testing.T, top *topology.Topology) (lines []string) {
	t.Helper()
	for _, c := range top.Components {
		config, outputs, inputs := top.ChildConfig(c), map[string][]string{}, []any{}
		delete(config, topology.KeyTasks)
		for _, s := range c.Outputs {
			outputs[s.Name] = s.Fields
		}
		for _, in := range c.Inputs {
			inputs = append(inputs, []any{in.From, in.Stream, in.Grouping.String(), in.Fields})
		}
		line, err := json.Marshal([]any{c.String(), c.Run, c.Use, c.Env, top.TaskCount(c), outputs, inputs, config})
		must(t, err)
		lines = append(lines, string(line))
	}
	return lines
}

func wantGraph(t *testing.T, got, want *topology.Topology) {
	t.Helper()
	wantStarts(t, graph(t, got), graph(t, want)...)
}

func wantProblems(t *testing.T, err error, starts ...string) {
	t.Helper()
	if err == nil {
		t.Fatal("there is no error")
	}
	wantStarts(t, strings.Split(err.Error(), "\n"), starts...)
}

// wantStarts checks that there is a line for each of starts, which begins with it.
func wantStarts(t *testing.T, lines []string, starts ...string) {
	t.Helper()
	if len(lines) != len(starts) {
		t.Fatalf("got %d lines, want %d:\n%s", len(lines), len(starts), strings.Join(lines, "\n"))
	}
	for i, start := range starts {
		if !strings.HasPrefix(lines[i], start) {
			t.Errorf("\n got %s\nwant %s", lines[i], start)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
