//go:build linux

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// A streamparseSetup is one of the ways in which a project can come by streamparse.
type streamparseSetup struct {
	installed bool
	flags     []string
}

var streamparseSetups = map[string]streamparseSetup{
	"installed":     {installed: true},
	"not installed": {},
	"accelerated":   {installed: true, flags: []string{"--accelerate"}},
}

// quickstart has streamparse generate its own example, in the folder wordcount.
func quickstart(t *testing.T) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir()}
	p.execute(done, []string{"LEIN_ROOT=1"}, filepath.Join(repo, ".tools/streamparse/bin/sparse"), "quickstart", "wordcount")
	return p
}

func (s streamparseSetup) start(p *project, flags ...string) *run {
	p.t.Helper()
	venv := filepath.Join(repo, ".tools/streamparse")
	if !s.installed {
		venv = p.path("bare")
		p.execute(done, nil, filepath.Join(repo, ".tools/venv/bin/python3"), "-m", "venv", "--without-pip", venv)
	}
	args := append([]string{"run", "wordcount", "--cache-dir", cacheDir}, append(flags, s.flags...)...)
	return p.launch([]string{"PATH=" + venv + "/bin:" + os.Getenv("PATH")}, binary, args...)
}

// contents returns all that is under dir, but for Python's compiled files.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		var content []byte
		if err == nil && entry.Name() == "__pycache__" {
			return fs.SkipDir
		} else if err == nil && !entry.IsDir() {
			content, err = os.ReadFile(path)
		}
		files[path] = string(content)
		return err
	}))
	return files
}

func TestQuickstartProjectRunsUntouched(t *testing.T) {
	each(t, streamparseSetups, func(t *testing.T, setup streamparseSetup) {
		p := quickstart(t)
		before := contents(t, p.dir+"/wordcount")
		// Nothing reads the counts, so they are taken from the log of emits.
		r := setup.start(p, "-o", "topology.debug=true")
		r.awaitLog(`count_bolt.*\["elephant", ?2\]`)
		r.stop(done)

		last, words := map[string]int{}, 0
		for _, emit := range regexp.MustCompile(`count_bolt.*\["(\w+)", ?(\d+)\]`).FindAllStringSubmatch(r.stderr.String(), -1) {
			last[emit[1]] = atoi(t, emit[2])
			words++
		}
		// The spout goes round four words, and the bolt counts a dog as ten.
		want := map[string]int{"dog": (words + 3) / 4 * 10, "cat": (words + 2) / 4, "zebra": (words + 1) / 4, "elephant": words / 4}
		wantEqual(t, "counts", last, want)
		r.wantFigures("word_spout", figures{"tasks": 1, "out": words})
		r.wantFigures("count_bolt", figures{"tasks": 2, "in": words, "acked": words, "failed": 0, "restarts": 0})
		r.wantNoTrouble()
		wantEqual(t, "the project's files", contents(t, p.dir+"/wordcount"), before)
	})
}

func TestStreamparseDirectStreamsAndUndeclaredEmits(t *testing.T) {
	each(t, streamparseSetups, func(t *testing.T, setup streamparseSetup) {
		p := &project{t: t, dir: t.TempDir()}
		must(t, os.CopyFS(p.path("wordcount"), os.DirFS("testdata/streamparse")))
		r := setup.start(p, "-o", "numbers=6")
		r.await("every delivery", func() bool { return len(p.notes("wordcount/src/received", "")) >= 6 })
		r.stop(done)

		wantSame(t, "deliveries", p.notes("wordcount/src/received", ""), []string{"0 0", "1 1", "0 2", "1 3", "0 4", "1 5"})
		r.wantFigures("numbers", figures{"out": 6, "acked": 6, "failed": 0})
		r.wantLog(`warning: .*record.*drop`)
		wantEqual(t, "whether the real library ran", p.exists("wordcount/src/real"), setup.installed && setup.flags == nil)
	})
}

func TestMsgpackProjectRunsOnlyOnTheStandIn(t *testing.T) {
	each(t, streamparseSetups, func(t *testing.T, setup streamparseSetup) {
		p := &project{t: t, dir: t.TempDir()}
		must(t, os.CopyFS(p.path("wordcount"), os.DirFS("testdata/streamparse_msgpack")))
		r := setup.start(p)
		if setup.installed && setup.flags == nil {
			r.wantExit(failed)
			r.wantLog(`config.json:1: the serializer msgpack .* run with --accelerate`)
			return
		}
		r.awaitLog(`received b'\\xff'`)
		r.stop(done)
		r.wantNoTrouble()
	})
}
