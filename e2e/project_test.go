//go:build linux

package e2e

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The Python libraries that bolts.py and spouts.py run on, one for each dialect.
const (
	sdk     = "polystorm"
	pystorm = "pystorm"
)

// Storm's config keys.
const (
	messageTimeout    = "topology.message.timeout.secs"
	subprocessTimeout = "topology.subprocess.timeout.secs"
	enableTimeouts    = "topology.enable.message.timeouts"
	ackers            = "topology.acker.executors"
	maxPending        = "topology.max.spout.pending"
)

// shortSubprocessTimeout, in seconds, is also the deadline for starting, which a
// Python process must meet on a busy machine.
const shortSubprocessTimeout = 3

// A project is a folder to run a topology in. Its fields apply to later runs.
type project struct {
	t        *testing.T
	dir      string
	topology string
	// config is added to the topology, unless it is empty.
	config  map[string]any
	library string

	stdin io.Reader
	// stdout and stderr, if set, get what a run would otherwise capture.
	stdout, stderr *os.File
}

func newProject(t *testing.T, topology string) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir(), topology: strings.TrimPrefix(topology, "\n"), config: map[string]any{}, library: sdk}
	must(t, os.CopyFS(p.dir, os.DirFS("testdata")))
	must(t, os.CopyFS(p.path("adapters"), os.DirFS(filepath.Join(repo, ".tools/storm/resources"))))
	return p
}

// inBothDialects runs a test in parallel, with a project for each library.
func inBothDialects(t *testing.T, topology string, test func(*testing.T, *project)) {
	each(t, map[string]string{sdk: sdk, pystorm: pystorm}, func(t *testing.T, library string) {
		p := newProject(t, topology)
		p.library = library
		test(t, p)
	})
}

// trackedOrNot is inBothDialects, with tracking on and with it off.
func trackedOrNot(t *testing.T, topology string, test func(*testing.T, *project)) {
	each(t, map[string]int{"tracked": 1, "untracked": 0}, func(t *testing.T, n int) {
		for _, library := range []string{sdk, pystorm} {
			t.Run(library, func(t *testing.T) {
				t.Parallel()
				p := newProject(t, topology)
				p.library, p.config[ackers] = library, n
				test(t, p)
			})
		}
	})
}

func (p *project) tracked() bool { return p.config[ackers] != 0 }

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, content string) {
	p.t.Helper()
	must(p.t, os.WriteFile(p.path(name), []byte(content), 0o644))
}

// input writes in.txt, which most topologies read.
func (p *project) input(lines ...string) {
	p.t.Helper()
	p.write("in.txt", strings.Join(lines, "\n")+"\n")
}

// read returns a file's content, or nothing if it does not exist yet.
func (p *project) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.path(name))
	if !errors.Is(err, fs.ErrNotExist) {
		must(p.t, err)
	}
	return string(content)
}

func (p *project) exists(name string) bool {
	_, err := os.Stat(p.path(name))
	return err == nil
}

// notes returns the lines of a journal that start with prefix, without it.
func (p *project) notes(journal, prefix string) (notes []string) {
	p.t.Helper()
	for _, line := range wholeLines(p.read(journal)) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			notes = append(notes, rest)
		}
	}
	return notes
}

// progress returns how often the components have called journal.step.
func (p *project) progress() int { return len(p.read("progress")) }

func (p *project) writeTopology() {
	p.t.Helper()
	text := p.topology
	if len(p.config) > 0 {
		config, err := json.Marshal(p.config)
		must(p.t, err)
		text += "\nconfig: " + string(config)
	}
	p.write("topology.yaml", text+"\n")
}
