//go:build linux

package e2e

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"
)

// execute runs a program in the project's folder to its end, with env added to a user's variables.
func (p *project) execute(code int, env []string, program string, args ...string) *run {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	r := &run{t: p.t, cmd: exec.CommandContext(ctx, program, args...), exited: make(chan struct{})}
	r.cmd.Dir, r.cmd.Env = p.dir, append(environment(), env...)
	r.cmd.Stdin, r.cmd.Stdout, r.cmd.Stderr = p.stdin, &r.stdout, &r.stderr
	if err := r.cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(p.t, err)
	}
	close(r.exited)
	p.t.Cleanup(r.cleanUp)
	r.wantExit(code)
	return r
}

func TestPythonTopologyInTheDocsRuns(t *testing.T) {
	t.Parallel()
	p := newProject(t, "")
	p.write("wordcount.py", codeIn(t, "docs/code-topologies.md", "python"))
	p.write("book.txt", "to be or\nnot to be\nto sleep\n")
	r := p.execute(done, nil, binary, "run", "wordcount.py", "--cache-dir", cacheDir)
	wantSame(t, "counts", wholeLines(r.stdout.String()), []string{`{"word":"to","count":3}`, `{"word":"be","count":2}`})
	r.wantNoTrouble()

	p.execute(failed, []string{"PYTHONPATH=" + repo + "/python"}, repo+"/.tools/venv/bin/python3", "wordcount.py").
		wantLog("start it with: polystorm run wordcount.py")
}

func TestLoadingAScriptLeavesStdinAndStdoutToTheTopology(t *testing.T) {
	t.Parallel()
	p := newProject(t, "")
	p.write("echo.py", `import sys, polystorm
print("loading, with", len(sys.stdin.read()), "bytes of input")
t = polystorm.Topology()
t.bolt("show", use="print", inputs=[t.spout("lines", use="file", path="-")])
t.run()`)
	p.stdin = strings.NewReader("hello\n")
	r := p.execute(done, nil, binary, "run", "echo.py", "--cache-dir", cacheDir)
	wantEqual(t, "stdout", r.stdout.String(), `{"line":"hello"}`+"\n")
	r.wantLog("^loading, with 0 bytes of input$")
}
