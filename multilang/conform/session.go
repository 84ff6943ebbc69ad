package conform

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/multilang"
)

// A verdict is what a bolt has said of an input.
type verdict string

const (
	unfinished verdict = "unfinished"
	acked      verdict = "acked"
	failed     verdict = "failed"
)

// A session is the host's side of one conversation. Only its first failure is kept,
// and after that it waits for nothing, so a check needs no error handling.
type session struct {
	probe   *probe
	dialect Dialect
	role    role
	decoder multilang.Decoder
	failure *Failure

	// owed counts the commands sent that call for an answer, and answered the answers:
	// syncs in Storm's dialect, and "done" in batch frames.
	owed, answered uint64
	// openTick is the id of a tick in Storm's dialect, until it is finished.
	openTick string

	pid          string
	version      int
	ready, ended bool
	emits        []emit
	// verdicts has an entry for each input sent.
	verdicts []verdict
	// doomed holds the inputs that fail whatever the bolt says, for an emit that was refused.
	doomed       []int
	logs, errors []string
	// last is the start of the latest frame.
	last string
}

func newSession(p *probe, dialect Dialect, r role) *session {
	return &session{probe: p, dialect: dialect, role: r}
}

func (s *session) fail(expected, seen string) {
	if s.failure == nil {
		s.failure = &Failure{Expected: expected, Seen: seen}
	}
}

// await deals with the probe's messages until something has happened.
func (s *session) await(expected string, happened func() bool) {
	for s.failure == nil && !happened() {
		if err := s.receive(); err != nil {
			s.fail(expected, s.explain(err))
		}
	}
}

func (s *session) explain(err error) string {
	seen := err.Error()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		seen = "no more output before the timeout"
	} else if errors.Is(err, io.EOF) {
		status, _ := s.probe.status()
		seen = "its output ended: " + status
	}
	if rest := strings.TrimSpace(string(s.probe.frames.Rest())); rest != "" {
		return fmt.Sprintf("%s, with no `end` line after %.200s", seen, rest)
	}
	if s.last != "" {
		return seen + "; its last message was " + s.last
	}
	return seen
}

// awaitExit deals with the probe's last messages, and returns how it exited.
func (s *session) awaitExit() string {
	for more := true; more && s.failure == nil; {
		more = s.receive() == nil
	}
	if s.failure != nil {
		return ""
	}
	status, exited := s.probe.status()
	if !exited {
		s.fail("the process to exit", status)
	}
	return status
}

func (s *session) awaitLog(line string) {
	s.await(fmt.Sprintf("the log message %q", line), func() bool { return slices.Contains(s.logs, line) })
}

func (s *session) expect(what string, got, want any) {
	if seen, expected := fmt.Sprint(got), fmt.Sprint(want); seen != expected {
		s.fail(fmt.Sprintf("%s: %.300s", what, expected), fmt.Sprintf("%.300s", seen))
	}
}

// expectEmits checks all the emits so far, in order.
func (s *session) expectEmits(want ...emit) {
	for i := range max(len(want), len(s.emits)) {
		s.expect(fmt.Sprintf("emit %d", i), itemOrNone(s.emits, i), itemOrNone(want, i))
	}
}

func itemOrNone(emits []emit, i int) any {
	if i < len(emits) {
		return emits[i]
	}
	return "none"
}

func (s *session) expectVerdicts(want ...verdict) { s.expect("its inputs", s.verdicts, want) }
