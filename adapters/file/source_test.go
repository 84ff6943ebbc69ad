package file

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/polystorm/polystorm/adapters/internal/fake"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

func TestPaths(t *testing.T) {
	dir := filepath.Join(makeFiles(t, files{
		"[x]/a.txt": "a", "[x]/sub/b.txt": compressed(t, "b"), "[x]/sub/.c.txt": "hidden", "[x]/d[1].log": "d", "[x]/d1.log": "no",
	}), "[x]")
	rows, err := readSource(t, sourceTask(dir, options{"path": []any{"d[1].log", "**/*.txt", "a.txt"}}))
	if wantError(t, err); rows != `"d" "a" "b"` {
		t.Errorf("got %s", rows)
	}
}

func TestTruncatedGzipGivesWhatItCan(t *testing.T) {
	packed := compressed(t, "a\nb\nhalf")
	rows, err := readSource(t, sourceTask(makeFiles(t, files{"in.gz": packed[:len(packed)-4]}), options{"path": "in.gz"}))
	if wantError(t, err, "in.gz:3:", "gzip"); rows != `"a" "b"` {
		t.Errorf("got %s", rows)
	}
}

func TestCSVFilesAreMatchedByColumnName(t *testing.T) {
	dir := makeFiles(t, files{"1.csv": "a,b\n1,x\n", "2.csv": "b;a\ny;2\n", "3.csv": "", "more": "a,b,c\n"})
	rows, err := readSource(t, sourceTask(dir, options{"path": "*.csv", "format": "csv"}))
	if wantError(t, err); rows != `"1","x" "2","y"` {
		t.Errorf("got %s", rows)
	}
	_, err = readSource(t, sourceTask(dir, options{"path": "*", "format": "csv"}))
	wantError(t, err, "more:1:", "outputs")
}

func TestTasksEmitEachRecordOnce(t *testing.T) {
	contents := files{}
	var got, want []string
	for i := range 30 {
		contents[fmt.Sprint(i)] = fmt.Sprint(i)
		want = append(want, fmt.Sprintf(`"%d"`, i))
	}
	task := sourceTask(makeFiles(t, contents), options{"path": "*"})
	for task.Count = 3; task.Index < task.Count; task.Index++ {
		rows, err := readSource(t, task)
		wantError(t, err)
		got = append(got, strings.Fields(rows)...)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got %s", got)
	}
}

// The spout is closed while its read of stdin is still blocked.
func TestOneLineOnStdinFlowsAtOnce(t *testing.T) {
	stdin, keyboard := io.Pipe()
	out := fake.NewOutput()
	spout := openSource(t, sourceTask("", options{"path": "-"}), stdin, out.ForSpout())
	if supply := spout.Next(10); supply != tuple.Waiting {
		t.Errorf("before any input: %v", supply)
	}
	_, err := io.WriteString(keyboard, "\n")
	check(t, err)
	<-out.Woken
	if spout.Next(10); len(out.Take().Emitted) != 1 {
		t.Error("the line was held back")
	}
}

func TestDeadLetterKeepsTheWholeRecord(t *testing.T) {
	dir := makeFiles(t, files{"in": "a,b\n\"1\n2\"\n"})
	_, err := readSource(t, sourceTask(dir, options{"path": "in", "format": "csv", "dead_letter": "dead/letters"}))
	wantError(t, err)
	if got, err := os.ReadFile(filepath.Join(dir, "dead/letters")); !strings.HasSuffix(string(got), `"text":"\"1\n2\""}`+"\n") {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestSourceProblems(t *testing.T) {
	dir := makeFiles(t, files{"in.txt": "", "sub/x": ""})
	for want, o := range map[string]options{
		"needs a path":         {},
		"finds no file":        {"path": "*.csv"},
		`"sub/*"`:              {"path": "sub"},
		"unknown format":       {"path": "in.txt", "format": "json"},
		"unknown encoding":     {"path": "in.txt", "encoding": "utf-9"},
		"only CSV":             {"path": "in.txt", "delimiter": ";"},
		"one character":        {"path": "in.txt", "format": "csv", "delimiter": `\t`},
		"read in advance":      {"path": "-", "format": "csv"},
		"cannot follow":        {"path": "-", "follow": true},
		"would read that back": {"path": "*.txt", "dead_letter": "dead.txt"},
	} {
		task := sourceTask(dir, o)
		wantError(t, checkSource(task.Topology, task.Component).Err(), want)
	}
}

func TestSinkProblems(t *testing.T) {
	dir := makeFiles(t, files{"logs/a.log": ""})
	check(t, os.Symlink("logs", filepath.Join(dir, "link")))
	source := sourceTask(dir, options{"path": "logs/**/*.log"}).Topology
	for path, want := range map[string][]string{
		"":               {"needs the file"},
		"logs":           {"directory"},
		"link/a.log":     {"would read that back"},
		"link/new/b.log": {"would read that back"},
		"logs/out.jsonl": nil,
		"out.log":        nil,
		"/dev/null":      nil,
	} {
		wantError(t, checkSink(source, fake.Component(topology.Bolt, name, options{"path": path})).Err(), want...)
	}
}

// acking is a host that acks at once and allocates nothing.
type acking struct {
	tuple.SpoutOutput
	outcomes []tuple.Outcome
}

func (a *acking) Emit(e *tuple.Emission) {
	for _, id := range e.MessageIDs {
		a.outcomes = append(a.outcomes, tuple.Outcome{MessageID: id})
	}
}

func BenchmarkSource(b *testing.B) {
	for _, c := range []struct{ format, header, line string }{
		{formatLines, "", "the quick brown fox jumps over the lazy dog\n"},
		{formatJSONL, "", `{"id":12345,"user":"ada","text":"the quick brown fox"}` + "\n"},
		{formatCSV, "id,user,text\n", `12345,ada,"the quick, brown fox jumps over"` + "\n"},
	} {
		b.Run(c.format, func(b *testing.B) {
			text := c.header + strings.Repeat(c.line, 1<<20)
			task := sourceTask(makeFiles(b, files{"in": text}), options{"path": "in", "format": c.format})
			check(b, checkSource(task.Topology, task.Component).Err())
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				out := fake.NewOutput()
				host := &acking{SpoutOutput: out.ForSpout()}
				spout := openSource(b, task, nil, host)
				for supply := tuple.More; supply != tuple.Ended; supply = spout.Next(4096) {
					spout.Finish(host.outcomes)
					if host.outcomes = host.outcomes[:0]; supply == tuple.Waiting {
						<-out.Woken
					}
				}
			}
		})
	}
}
