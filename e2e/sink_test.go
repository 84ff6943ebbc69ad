//go:build linux

package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// savesNumbers takes the path of the sink.
const savesNumbers = `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], outputs: [number]}
bolts:
  save: {use: file, path: %s, inputs: [numbers]}`

func TestEveryAckedTupleIsInTheFileAfterSIGKILL(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(savesNumbers, "out.jsonl"), func(t *testing.T, p *project) {
		r := p.start()
		r.await("acks", func() bool { return len(p.notes("spout.log", "ack ")) >= 500 })
		family := r.family()
		r.signal(syscall.SIGKILL)
		r.wantGone(family)
		saved := column(t, p.read("out.jsonl"), "number")
		wantSame(t, "acked but not saved", without(p.notes("spout.log", "ack "), saved), nil)
	})
}

func TestSinkAppendsAndNeverJoinsOntoATornLine(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  save: {use: file, path: out.jsonl, inputs: [lines]}`)
	p.input("new")
	p.write("out.jsonl", `{"line":"old"}`+"\n"+`{"line":"to`)
	p.finish(done)
	wantEqual(t, "the file", wholeLines(p.read("out.jsonl")), []string{`{"line":"old"}`, `{"line":"to`, `{"line":"new"}`})
}

func TestSinkOnAFullDiskAcksNothing(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(savesNumbers, "/dev/full"), func(t *testing.T, p *project) {
		p.config[messageTimeout], p.config[maxPending] = 1, 10
		r := p.start()
		r.awaitLog(`warning: bolt "save" task 2: .*/dev/full: no space left`)
		r.stop(incomplete)
		wantSame(t, "acks", p.notes("spout.log", "ack "), nil)
		r.wantLog(`^save: \d+ unfinished`)
	})
}

// limitFileSize stands in for a disk that has room for so many bytes a file.
func (r *run) limitFileSize(bytes uint64) {
	r.t.Helper()
	var limit unix.Rlimit
	must(r.t, unix.Prlimit(r.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(bytes, limit.Max)
	must(r.t, unix.Prlimit(r.cmd.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

func TestSinkLosesNothingOnceTheDiskHasRoomAgain(t *testing.T) {
	each(t, map[string]int{"tracked": 1, "untracked": 0}, func(t *testing.T, n int) {
		p := newProject(t, `
spouts:
  lines: {use: file, path: "-"}
bolts:
  save: {use: file, path: out.jsonl, inputs: [lines]}`)
		p.config[ackers], p.config[messageTimeout] = n, 1
		limited := make(chan struct{})
		in := p.feed(func(n int) string {
			<-limited
			return paddedLine(n)
		})
		r := p.start()
		r.await("the sink to open", func() bool { return p.exists("out.jsonl") })
		r.limitFileSize(100_000)
		close(limited)
		r.awaitLog(`warning: bolt "save" task 2: .*out\.jsonl: file too large`)

		// No tuple moves now, so progress is the length of the outage.
		full := time.Now()
		r.wantFlat(func() int { return int(time.Since(full).Milliseconds()) }, scaled(1000, 10_000))
		r.limitFileSize(unix.RLIM_INFINITY)
		in.end()
		r.wantExit(done)
		saved := column(t, strings.ReplaceAll(p.read("out.jsonl"), padding, ""), "line")
		wantSame(t, "the file", saved, numbers(in.count()))
		r.wantFigures("lines", figures{"failed": 0})
	})
}

func TestClosedPipeEndsTheRun(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: "-"}
bolts:
  show: {use: print, inputs: [lines]}`)
	p.feed(paddedLine)
	reader, writer, err := os.Pipe()
	must(t, err)
	p.stdout = writer
	r := p.start()
	must(t, writer.Close())
	must(t, reader.SetReadDeadline(time.Now().Add(patience)))
	_, err = reader.Read(make([]byte, 1))
	must(t, err)
	must(t, reader.Close())
	r.wantExit(failed)
	r.wantLog(`^polystorm: bolt "show" task 2: .*broken pipe`)
}
