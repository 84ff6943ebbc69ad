//go:build linux

package e2e

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Exit codes.
const (
	done       = 0
	failed     = 1
	incomplete = 3
)

// patience bounds every wait. Only a failing test uses it up.
var patience = time.Duration(scaled(60, 600)) * time.Second

// A run is one polystorm process. It is killed when its test ends.
type run struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr transcript
	started        time.Time
	// exited is closed once ended is set and the transcripts are complete.
	exited chan struct{}
	ended  time.Time
}

// start starts `polystorm run`.
func (p *project) start(flags ...string) *run {
	p.t.Helper()
	return p.command("run", append(flags, "--cache-dir", cacheDir)...)
}

// finish runs the topology to its end, which must be with the given exit code.
func (p *project) finish(code int, flags ...string) *run {
	p.t.Helper()
	r := p.start(flags...)
	r.wantExit(code)
	return r
}

func (p *project) command(name string, flags ...string) *run {
	p.t.Helper()
	p.writeTopology()
	return p.launch([]string{"LIBRARY=" + p.library}, binary, append([]string{name, "topology.yaml"}, flags...)...)
}

// launch starts a program in the project's folder, with env added to a user's variables.
func (p *project) launch(env []string, program string, args ...string) *run {
	p.t.Helper()
	cmd := exec.Command(program, args...)
	r := &run{t: p.t, cmd: cmd, started: time.Now(), exited: make(chan struct{})}
	cmd.Dir, cmd.Env = p.dir, append(environment(), env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.stdin, &r.stdout, &r.stderr
	if p.stdout != nil {
		cmd.Stdout = p.stdout
	}
	if p.stderr != nil {
		cmd.Stderr = p.stderr
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	must(p.t, cmd.Start())
	go func() {
		_ = cmd.Wait() // ProcessState tells the same
		r.ended = time.Now()
		close(r.exited)
	}()
	p.t.Cleanup(r.cleanUp)
	return r
}

func (r *run) cleanUp() {
	_ = r.cmd.Process.Kill() // it has usually exited
	<-r.exited
	log := r.stderr.String()
	if at := strings.Index(log, "WARNING: DATA RACE"); at >= 0 {
		r.t.Errorf("the host has a race:\n%.8000s", log[at:])
	} else if r.t.Failed() {
		r.t.Logf("the end of the host's log:\n%s", log[max(0, len(log)-4000):])
	}
}

func (r *run) hasExited() bool {
	select {
	case <-r.exited:
		return true
	default:
		return false
	}
}

// await waits for something to happen while the run lasts.
func (r *run) await(what string, happened func() bool) {
	r.t.Helper()
	if !within(patience, func() bool { return r.hasExited() || happened() }) {
		r.t.Fatalf("waited %v for %s", patience, what)
	}
	if r.hasExited() && !happened() {
		r.t.Fatalf("the run ended (%v) before %s", r.cmd.ProcessState, what)
	}
}

func (r *run) awaitLog(pattern string) {
	r.t.Helper()
	r.await("a log line like "+pattern, func() bool { return r.logged(pattern) })
}

func (r *run) awaitOutput(lines int) {
	r.t.Helper()
	r.await(strconv.Itoa(lines)+" lines of output", func() bool { return strings.Count(r.stdout.String(), "\n") >= lines })
}

// signal signals the host's process group, as a terminal does.
func (r *run) signal(s syscall.Signal) {
	r.t.Helper()
	if r.hasExited() {
		r.t.Fatalf("the run ended by itself (%v)", r.cmd.ProcessState)
	}
	must(r.t, syscall.Kill(-r.cmd.Process.Pid, s))
}

// stop sends SIGTERM, and returns how long the run then took to exit with code.
func (r *run) stop(code int) time.Duration {
	r.t.Helper()
	sent := time.Now()
	r.signal(syscall.SIGTERM)
	r.wantExit(code)
	return r.ended.Sub(sent)
}

func (r *run) wantExit(code int) {
	r.t.Helper()
	r.await("the run to end", r.hasExited)
	if r.cmd.ProcessState.ExitCode() != code {
		r.t.Fatalf("the run ended with %v, want exit status %d", r.cmd.ProcessState, code)
	}
}

// took returns the length of a run that has exited.
func (r *run) took() time.Duration { return r.ended.Sub(r.started) }

// printed returns one field of each line of output so far.
func (r *run) printed(field string) []string {
	r.t.Helper()
	return column(r.t, r.stdout.String(), field)
}

func (r *run) logged(pattern string) bool {
	return regexp.MustCompile("(?m)" + pattern).MatchString(r.stderr.String())
}

func (r *run) wantLog(patterns ...string) {
	r.t.Helper()
	for _, pattern := range patterns {
		if !r.logged(pattern) {
			r.t.Errorf("nothing in the log is like %s", pattern)
		}
	}
}

func (r *run) wantNoLog(pattern string) {
	r.t.Helper()
	if r.logged(pattern) {
		r.t.Errorf("something in the log is like %s", pattern)
	}
}

// wantNoTrouble checks that the host saw nothing to warn of.
func (r *run) wantNoTrouble() {
	r.t.Helper()
	r.wantNoLog(`^\S+ (warning|error): `)
}

var summaryColumns = []string{"component", "tasks", "in", "out", "acked", "failed", "p50", "p99", "restarts"}

// cell returns an entry of the summary's table.
func (r *run) cell(component, column string) string {
	r.t.Helper()
	_, summary, _ := strings.Cut(r.stderr.String(), ": ran for ")
	for line := range strings.Lines(summary) {
		if row := strings.Fields(line); len(row) == len(summaryColumns) && row[0] == component {
			return row[slices.Index(summaryColumns, column)]
		}
	}
	r.t.Fatalf("the summary has no row for %s", component)
	return ""
}

func (r *run) figure(component, column string) int {
	r.t.Helper()
	return atoi(r.t, strings.ReplaceAll(r.cell(component, column), ",", ""))
}

// figures maps columns of the summary to counts.
type figures map[string]int

func (r *run) wantFigures(component string, want figures) {
	r.t.Helper()
	for column, n := range want {
		if got := r.figure(component, column); got != n {
			r.t.Errorf("the summary of %s has %s = %d, want %d", component, column, got, n)
		}
	}
}

// A transcript is output that can be read while it is being written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *transcript) Write(b []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(b)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}
