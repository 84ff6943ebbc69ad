//go:build linux

package e2e

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestSummaryHasEveryComponentsFigures(t *testing.T) {
	inBothDialects(t, `
spouts:
  numbers: {run: [python3, spouts.py, Numbers], config: {count: 1200}, outputs: [number]}
bolts:
  judge: {run: [python3, bolts.py, Reject], config: {reject: [1, 2, 3]}, parallelism: 2, inputs: [numbers], outputs: [number]}
  hold: {run: [python3, bolts.py, Background], config: {delay: 0.3}, inputs: [judge], outputs: [number]}
  show: {use: print, parallelism: 2, inputs: [{from: hold, grouping: all}]}`,
		func(t *testing.T, p *project) {
			r := hearVerdicts(p, 1200)
			r.wantFigures("numbers", figures{"tasks": 1, "out": 1200, "acked": 1197, "failed": 3, "restarts": 0})
			r.wantFigures("judge", figures{"tasks": 2, "in": 1200, "out": 1197, "acked": 1197, "failed": 3, "restarts": 0})
			r.wantFigures("hold", figures{"tasks": 1, "in": 1197, "out": 1197, "acked": 1197, "failed": 0, "restarts": 0})
			r.wantFigures("show", figures{"tasks": 2, "in": 2394, "out": 0, "acked": 2394, "failed": 0, "restarts": 0})
			r.wantLog(`^judge: 3 failed: failed by the bolt$`, `^numbers: \d failed: .*bolt "judge" task [23]`)
			for _, component := range []string{"numbers", "hold"} {
				median, tail := r.latency(component, "p50"), r.latency(component, "p99")
				// Latencies are rounded to the buckets of a histogram.
				if median < 250*time.Millisecond || tail < median || tail > r.took()*5/4 {
					t.Errorf("%s has latencies of %v and %v, when tuples are held for 300ms", component, median, tail)
				}
			}
		})
}

func (r *run) latency(component, column string) time.Duration {
	r.t.Helper()
	d, err := time.ParseDuration(r.cell(component, column))
	must(r.t, err)
	return d
}

const followsThreeLines = `
name: watch
spouts:
  lines: {use: file, path: in.txt, follow: true}
bolts:
  show: {use: print, inputs: [lines]}`

func TestProgressShowsOnATerminal(t *testing.T) {
	t.Parallel()
	p := newProject(t, followsThreeLines)
	p.input(numbers(3)...)
	screen, terminal := openTerminal(t)
	p.stdout, p.stderr = terminal, terminal
	r := p.start()
	must(t, terminal.Close())
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(&r.stderr, screen) // it ends in EIO, once the host has exited
	}()
	r.awaitLog(`watch: running for 1s\r\ncomponent .*\r\nlines +idle +0 +- +3 +3 +0\r\nshow +idle +0 +3 +0 +3 +0\r\n`)
	r.stop(done)
	<-copied

	left := onScreen(t, r.stderr.String())
	if strings.Contains(left, "running for") || !strings.Contains(left, "watch: ran for") || !strings.Contains(left, `{"line":"3"}`) {
		t.Errorf("want the output and the summary to stay, and no progress, but the screen has:\n%s", left)
	}
}

func TestProgressDoesNotShowElsewhere(t *testing.T) {
	t.Parallel()
	p := newProject(t, followsThreeLines)
	p.input(numbers(3)...)
	// With a pipe for output, progress would be hidden for that reason alone.
	var err error
	p.stdout, err = os.Create(p.path("out.jsonl"))
	must(t, err)
	r := p.finish(done, "--for", "1s")
	must(t, p.stdout.Close())
	r.wantNoLog(`running for|\x1b|\r`)
	r.wantLog(`^watch: ran for `)
	wantEqual(t, "output", column(t, p.read("out.jsonl"), "line"), numbers(3))
}

// openTerminal returns a pseudo-terminal, and the side that shows what is written to it.
func openTerminal(t *testing.T) (screen, terminal *os.File) {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	t.Cleanup(func() { _ = screen.Close() })
	must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	return screen, terminal
}

// eraseLines moves the cursor up, and clears the screen from there.
var eraseLines = regexp.MustCompile(`^\r\x1b\[(\d+)A\x1b\[J`)

// onScreen returns what a terminal shows after it has been sent text.
func onScreen(t *testing.T, text string) string {
	t.Helper()
	var lines []string
	for line := range strings.Lines(text) {
		if codes := eraseLines.FindStringSubmatch(line); codes != nil {
			lines, line = lines[:len(lines)-atoi(t, codes[1])], line[len(codes[0]):]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "")
}
