//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// codeIn returns the first block of code in a language on a page of the docs.
func codeIn(t *testing.T, page, language string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(repo, page))
	must(t, err)
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(text)
	if block == nil {
		t.Fatalf("%s has no %s", page, language)
	}
	return string(block[1])
}

func TestSplitBoltsInTheDocsRun(t *testing.T) {
	each(t, map[string]string{"SDK": "README.md", "bare client": "docs/batch-frames.md"}, func(t *testing.T, page string) {
		p := newProject(t, codeIn(t, "README.md", "yaml"))
		p.write("split.py", codeIn(t, page, "python"))
		p.write("book.txt", "to be\n\nor not\n")
		r := p.finish(done)
		wantSame(t, "words", r.printed("word"), []string{"to", "be", "or", "not"})
		r.wantNoTrouble()
	})
}

func TestGoExampleCountsWords(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("go", "run", "./examples/golang", "run", "--cache-dir", cacheDir, "examples/golang/topology.yaml")
	cmd.Dir, cmd.Stdin = repo, strings.NewReader("to be or\nnot to bé\n")
	output, err := cmd.Output()
	must(t, err)
	wantSame(t, "counts", wholeLines(string(output)), []string{
		`{"word":"to","count":2}`, `{"word":"be","count":1}`, `{"word":"or","count":1}`, `{"word":"not","count":1}`, `{"word":"bé","count":1}`,
	})
}
