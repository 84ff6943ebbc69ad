//go:build linux

package e2e

import (
	"strings"
	"testing"
)

// execute launches a program and waits for its end, which must be with the given exit code.
func (p *project) execute(code int, env []string, program string, args ...string) *run {
	p.t.Helper()
	r := p.launch(env, program, args...)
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
