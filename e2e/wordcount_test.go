//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

func TestWordCountExampleAgreesWithAPlainLoop(t *testing.T) {
	t.Parallel()
	text := goSourceText(t, scaled(2<<20, 100<<20))
	want, words := referenceCounts(t, text), 0
	for _, n := range want {
		words += n
	}
	lines := bytes.Count(text, []byte("\n"))

	for _, tasks := range []int{1, 4} {
		t.Run(fmt.Sprint("parallelism ", tasks), func(t *testing.T) {
			p := wordCountExample(t, tasks)
			p.stdin = bytes.NewReader(text)
			r := p.finish(done)
			wantCounts(t, r, want)
			r.wantFigures("lines", figures{"out": lines, "acked": lines, "failed": 0})
			r.wantFigures("split", figures{"tasks": tasks, "in": lines, "out": words})
			r.wantFigures("count", figures{"tasks": tasks, "in": words, "out": len(want)})
			r.wantNoTrouble()
		})
	}
}

// wordCountExample returns a copy of the example, with so many tasks for each Python bolt.
func wordCountExample(t *testing.T, tasks int) *project {
	t.Helper()
	p := newProject(t, "")
	must(t, os.CopyFS(p.dir, os.DirFS(filepath.Join(repo, "examples/wordcount"))))
	var topology map[string]any
	must(t, yaml.Unmarshal([]byte(p.read("topology.yaml")), &topology))
	for _, bolt := range []string{"split", "count"} {
		topology["bolts"].(map[string]any)[bolt].(map[string]any)["parallelism"] = tasks
	}
	text, err := yaml.Marshal(topology)
	must(t, err)
	p.topology = string(text)
	return p
}

// goSourceText returns at least size bytes of the text files in Go's own source.
func goSourceText(t *testing.T, size int) (text []byte) {
	t.Helper()
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	source := os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src"))
	must(t, fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if len(text) >= size {
			return fs.SkipAll
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(source, path)
		if utf8.Valid(content) && !bytes.ContainsRune(content, 0) {
			text = append(append(text, content...), '\n')
		}
		return err
	}))
	if len(text) < size {
		t.Fatalf("Go's source has only %d bytes of text, want %d", len(text), size)
	}
	return text
}

func referenceCounts(t *testing.T, text []byte) (counts map[string]int) {
	t.Helper()
	cmd := exec.Command("python3", "testdata/reference_count.py", "/dev/stdin")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(text), t.Output()
	output, err := cmd.Output()
	must(t, err)
	must(t, json.Unmarshal(output, &counts))
	return counts
}
