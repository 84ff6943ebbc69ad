package file

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/polystorm/polystorm/adapters/internal/fake"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

type (
	options = map[string]any
	files   = map[string]string
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func makeFiles(t testing.TB, contents files) (dir string) {
	dir = t.TempDir()
	for name, content := range contents {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

func compressed(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	check(t, err)
	check(t, w.Close())
	return packed.String()
}

func sourceTask(dir string, o options, fields ...string) tuple.Task {
	c := fake.Component(topology.Spout, name, o)
	if len(fields) > 0 {
		c.Outputs = []topology.Stream{{Name: topology.DefaultStream, Fields: fields}}
	}
	return fake.Task(dir, c)
}

func openSource(t testing.TB, task tuple.Task, stdin io.Reader, out tuple.SpoutOutput) tuple.Spout {
	spout := Source(stdin).NewSpout()
	check(t, spout.Open(t.Context(), task, out))
	t.Cleanup(func() { check(t, spout.Close()) })
	return spout
}

// readSource checks and runs a source. It returns the rows with a space between
// them, and the error from whichever step failed.
func readSource(t *testing.T, task tuple.Task) (string, error) {
	for range 2 { // checking again must change nothing
		if err := checkSource(task.Topology, task.Component).Err(); err != nil {
			return "", err
		}
	}
	out := fake.NewOutput()
	calls := out.Drain(openSource(t, task, nil, out.ForSpout()), 3, func(fake.Emitted) *tuple.Failure { return nil })
	var rows []string
	for _, e := range calls.Emitted {
		rows = append(rows, strings.TrimSuffix(e.Row, ","))
	}
	return strings.Join(rows, " "), calls.Aborted
}

// wantError expects all the parts, or no error if there are none.
func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if len(parts) == 0 {
		check(t, err)
	}
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %.400v lacks %q", err, part)
		}
	}
}
