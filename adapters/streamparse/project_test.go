package streamparse_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/polystorm/polystorm/adapters/streamparse"
	"github.com/polystorm/polystorm/topology"
)

// Environments under .tools, which `make test-tools` creates.
const (
	withStreamparse = "streamparse"
	withStandIn     = "venv"
)

// A project is a copy of testdata/project, and the options to load it with.
type project struct {
	streamparse.Options
	t        *testing.T
	dir      string
	venv     string
	warnings []string
}

func newProject(t *testing.T) *project {
	t.Helper()
	t.Parallel()
	p := &project{t: t, dir: t.TempDir(), venv: withStreamparse}
	p.Options = streamparse.Options{Environment: "prod", Command: p.command, Warn: func(w string) { p.warnings = append(p.warnings, w) }}
	must(t, os.CopyFS(p.dir, os.DirFS("testdata/project")))
	return p
}

func onBothLibraries(t *testing.T, test func(*testing.T, *project)) {
	t.Parallel()
	for name, venv := range map[string]string{"streamparse": withStreamparse, "stand-in": withStandIn} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.venv = venv
			test(t, p)
		})
	}
}

func (p *project) command(argv []string, dir string) (*exec.Cmd, error) {
	repo, err := filepath.Abs("../..")
	cmd := exec.Command(filepath.Join(repo, ".tools", p.venv, "bin", argv[0]), argv[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PYTHONPATH="+filepath.Join(repo, "python"))
	return cmd, err
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, text string) {
	p.t.Helper()
	must(p.t, os.WriteFile(p.path(name), []byte(text), 0o644))
}

// define replaces the topology. Its first statement is on line 4.
func (p *project) define(body ...string) {
	p.t.Helper()
	p.write("topologies/graph.py", "from parts import *\nfrom streamparse import *\nclass Graph(Topology):\n    "+strings.Join(body, "\n    "))
}

func (p *project) load(name string) *topology.Topology {
	p.t.Helper()
	loaded, err := streamparse.Load(p.t.Context(), p.path(name), p.Options, nil)
	must(p.t, err)
	return loaded
}

// refusal returns the error of a project that must not load.
func (p *project) refusal(name string) string {
	p.t.Helper()
	_, err := streamparse.Load(p.t.Context(), p.path(name), p.Options, nil)
	if err == nil {
		p.t.Fatal("the project loaded")
	}
	return err.Error()
}

// wantLines checks that each line of text starts as its pattern does.
func (p *project) wantLines(text string, patterns ...string) {
	p.t.Helper()
	text = strings.ReplaceAll(text, p.dir+"/", "")
	if pattern := "^" + strings.Join(patterns, ".*\n") + ".*$"; !regexp.MustCompile(pattern).MatchString(text) {
		p.t.Errorf("got:\n%s\nwant lines like:\n%s", text, strings.Join(patterns, "\n"))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
