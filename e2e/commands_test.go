//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestPythonMeansPython3WhereThereIsNoOther(t *testing.T) {
	each(t, map[string]string{
		"as the program": `[python, bolts.py, Relay]`,
		"in a wrapper":   `[/bin/sh, -c, "exec python bolts.py Relay"]`,
	}, func(t *testing.T, command string) {
		onlyPython3 := t.TempDir()
		interpreter, err := exec.Command(filepath.Join(repo, ".tools/venv/bin/python3"), "-c", "import os, sys; print(os.path.realpath(sys.executable))").Output()
		must(t, err)
		must(t, os.Symlink(strings.TrimSpace(string(interpreter)), filepath.Join(onlyPython3, "python3")))
		p := newProject(t, fmt.Sprintf(`
spouts:
  lines: {use: file, path: in.txt}
bolts:
  relay: {run: %s, env: {PATH: %q}, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [relay]}`, command, onlyPython3))
		p.input("oak")
		wantEqual(t, "output", p.finish(done).printed("line"), []string{"oak"})
	})
}

func TestWrapperThatResetsRubysPathKeepsTheStandIn(t *testing.T) {
	t.Parallel()
	r := newProject(t, `
spouts:
  numbers: {run: [sh, -c, "RUBYLIB=lib exec ruby ruby/on_storm.rb Numbers"], outputs: [name]}`).start()
	r.awaitLog(`acked "one"`)
	r.stop(done)
}
