package script_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/polystorm/polystorm/adapters/script"
	"github.com/polystorm/polystorm/topology"
)

var catalog = topology.Catalog{{Name: "lines", Kind: topology.Spout, Check: func(_ *topology.Topology, c *topology.Component) topology.Problems {
	return c.DecodeOptions(&struct {
		Path string `yaml:"path"`
	}{})
}}}

// command runs an interpreter on the SDKs in this repository.
func command(argv []string, dir string) (*exec.Cmd, error) {
	repo, err := filepath.Abs("../..")
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "PYTHONPATH="+repo+"/python", "RUBYLIB="+repo+"/ruby/lib", "PYTHONDONTWRITEBYTECODE=1")
	return cmd, err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// graph writes out all of a topology but for its places.
func graph(t *testing.T, loaded *topology.Topology) string {
	t.Helper()
	text, err := json.MarshalIndent(loaded, "", " ")
	must(t, err)
	return regexp.MustCompile(`(?ms)^ "Places": \{.*|^   "Places": \{.*?^   \}|"File": .*?"Line": \d+`).ReplaceAllString(string(text), "")
}

func TestScriptGivesTheGraphOfTheYAML(t *testing.T) {
	for name, interpreter := range map[string]string{"graph.py": "python3", "graph.rb": "ruby"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want, err := topology.Load("testdata/graph.yaml", catalog)
			must(t, err)
			got, err := script.Load(t.Context(), "testdata/"+name, command, catalog)
			must(t, err)
			wantGraph := strings.NewReplacer("INTERPRETER", interpreter, "SCRIPT", name).Replace(graph(t, want))
			if gotGraph := graph(t, got); gotGraph != wantGraph {
				t.Errorf("got %s\nwant %s", gotGraph, wantGraph)
			}
		})
	}
}

const (
	python = "from polystorm import Bolt, Spout, Topology\nt = Topology()\nt.spout('lines', use='lines', outputs=['line'])\n"
	ruby   = "require 'polystorm'\nPolystorm.topology('t') do\nspout :lines, use: :lines, outputs: [:line]\n"
)

func TestMistakesHaveTheUsersFileAndLine(t *testing.T) {
	const helper = "def add(t):\n    t.bolt('far', run=['x'], inputs=['nowhere'])\n"
	for name, c := range map[string]struct{ file, text, want string }{
		"in keys": {"t.py", python + "t.bolt('a', Bolt, inputs=['lines'], paralelism=2)\nt.bolt('b', Bolt, inputs=['lines'], tick=5)\nt.run()",
			`^t.py:4: bolt "a" has an unknown key "paralelism" \(did you mean "parallelism"\?\).*\nt.py:5: bolt "b": tick is 5, .*$`},
		"in a key and in the graph": {"t.py", python + "t.bolt('a', Bolt, inputs=['lines'], tick=5)\nt.bolt('b', Bolt, inputs=['c'])\nt.run()",
			`^t.py:4: bolt "a": tick is 5, .*\nt.py:5: bolt "b" reads "c".*$`},
		"in the graph, in Ruby": {"t.rb", ruby + "bolt :a, run: ['x'], inputs: [{from: :lines, fields: [:word]}]\nbolt :b, run: ['x'], inputs: [:line]\nend.run",
			`^t.rb:4: bolt "a" groups on "word", .*\nt.rb:5: bolt "b" reads "line" .*$`},
		"in another file": {"t.py", python + "import helper\nhelper.add(t)\nt.run()", `^helper.py:2: bolt "far" reads "nowhere"`},
		"in the config": {"t.py", strings.Replace(python, "()", "(config={'topology.debug': 'yes'})", 1) + "t.run()",
			`^t.py:2: topology.debug is "yes", but must be true or false$`},
		"in an option":     {"t.py", python + "t.spout('b', use='lines', pth='x')\nt.run()", `^t.py:4: spout "b" has an unknown key "pth"`},
		"fields as text":   {"t.py", python + "t.spout('b', Spout, outputs='word')\nt.run()", `^t.py:4: spout "b": outputs is "word", but must be a list`},
		"a repeated name":  {"t.py", python + "t.bolt('lines', Bolt)", `(?s)^t.py:4: .*bolt 'lines' has the name of the component from .*t.py:3`},
		"the wrong role":   {"t.py", python + "t.bolt('b', Spout)", `(?s)^t.py:4: .*bolt 'b' is given a spout`},
		"a function":       {"t.py", python + "t.bolt('b', print)", `(?s)^t.py:4: .*has no run\(\)`},
		"a class and run":  {"t.py", python + "t.bolt('b', Bolt, run=['x'])", `(?s)^t.py:4: .*both a component and run`},
		"a set":            {"t.py", python + "t.bolt('b', Bolt, outputs={'a'})", `(?s)^t.py:4: .*bolt 'b': outputs .* is a set`},
		"raising":          {"t.py", "print('hello')\ndef f():\n    1 / 0\nf()", `(?s)^t.py:3: it failed while loading \(exit status 1\)\n    hello\n.*ZeroDivisionError`},
		"raising in Ruby":  {"t.rb", "def f\n  raise 'boom'\nend\nf", `(?s)^t.rb:2: it failed while loading .*boom`},
		"syntax":           {"t.py", "\nif:", `(?s)^t.py:2: it failed while loading .*SyntaxError`},
		"syntax in Ruby":   {"t.rb", "\n)", `(?s)^t.rb:2: it failed while loading .*syntax error`},
		"no run":           {"t.py", python, `^t.py: it ended without giving a topology; end it with topology.run\(\)`},
		"no run in Ruby":   {"t.rb", ruby + "end", `^t.rb: it ended without giving a topology; end it with Polystorm.topology`},
		"endless printing": {"t.py", "print('x' * 999999, 'last')", `(?s)^t.py: it ended without .* last$`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := write(t, map[string]string{c.file: c.text, "helper.py": helper})
			_, err := script.Load(t.Context(), filepath.Join(dir, c.file), command, catalog)
			wantError(t, err, dir, c.want)
		})
	}
}

func TestHangingScriptIsStoppedAndShowsWhere(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"Python": {"t.py", "import signal, threading\nsignal.signal(2, signal.default_int_handler)\nthreading.Event().wait()", "t.py:3"},
		"Ruby":   {"t.rb", "trap('INT', 'DEFAULT')\nIO.select([IO.pipe.then { $pipe = _1 }.first])", "t.rb:2"},
		"deaf":   {"t.py", "import signal\nsignal.signal(2, signal.SIG_IGN)\nsignal.pause()", "t.py"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := write(t, map[string]string{c.file: c.text})
			ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
			defer cancel()
			_, err := script.Load(ctx, filepath.Join(dir, c.file), command, catalog)
			wantError(t, err, dir, "^"+c.want+`: it was still loading after \ds; move slow`)
		})
	}
}

func TestThreadLeftRunningDoesNotHoldUpLoading(t *testing.T) {
	t.Parallel()
	dir := write(t, map[string]string{"my.flow.py": python + "import threading\nthreading.Thread(target=threading.Event().wait).start()\nt.run()"})
	loaded, err := script.Load(t.Context(), filepath.Join(dir, "my.flow.py"), command, catalog)
	must(t, err)
	if loaded.Name != "my-flow" || loaded.Dir != dir {
		t.Errorf("got the topology %q in %s, want my-flow in %s", loaded.Name, loaded.Dir, dir)
	}
}

func write(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func wantError(t *testing.T, err error, dir, pattern string) {
	t.Helper()
	if err == nil {
		t.Fatal("it loaded")
	}
	if got := strings.ReplaceAll(err.Error(), dir+"/", ""); !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("got %.2000s\nwant something like %s", got, pattern)
	}
}
