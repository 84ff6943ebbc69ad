package conform

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/polystorm/polystorm/multilang"
)

// A role is a component that the probe can be. It is told which in roleVariable,
// since most libraries need to know before the handshake.
type role string

const (
	roleVariable = "POLYSTORM_PROBE"

	bolt          role = "bolt"
	joinBolt      role = "join-bolt"
	batchBolt     role = "process-batch-bolt"
	batchingBolt  role = "batching-bolt"
	spout         role = "spout"
	reliableSpout role = "reliable-spout"
)

func (r role) isSpout() bool { return r == spout || r == reliableSpout }

// A probe is one process of the program under test.
type probe struct {
	cmd *exec.Cmd
	// dir holds its pid file and its error output.
	dir      string
	deadline time.Time
	// Each input is written by itself. Nil closes the pipe.
	inputs chan []byte
	stdout *os.File
	frames *multilang.Reader
	exited chan struct{}
}

// maxQueued is far more writes than any check leaves unread.
const maxQueued = 1 << 14

func startProbe(cmd *exec.Cmd, r role, timeout time.Duration) (_ *probe, err error) {
	p := &probe{cmd: cmd, deadline: time.Now().Add(timeout), inputs: make(chan []byte, maxQueued), exited: make(chan struct{})}
	if p.dir, err = os.MkdirTemp("", "polystorm-conform-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_, _ = p.stdout.Close(), os.RemoveAll(p.dir)
		}
	}()
	stderr, err := os.OpenFile(p.stderrPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stderr.Close() }()
	var theirStdout *os.File
	if p.stdout, theirStdout, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer func() { _ = theirStdout.Close() }()
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = theirStdout, stderr
	cmd.Env = append(cmd.Environ(), roleVariable+"="+string(r))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := errors.Join(p.stdout.SetReadDeadline(p.deadline), cmd.Start()); err != nil {
		return nil, err
	}
	p.frames = multilang.NewReader(p.stdout)

	go func() {
		for input := range p.inputs {
			if input == nil {
				_ = stdin.Close()
			}
			_, _ = stdin.Write(input) // a probe that has gone shows in its output
		}
	}()
	go func() {
		_ = cmd.Wait() // ProcessState tells the same
		close(p.exited)
	}()
	return p, nil
}

// write does not wait, so that the probe's output is read while it reads its input.
func (p *probe) write(input []byte) {
	select {
	case p.inputs <- input:
	case <-time.After(time.Until(p.deadline)):
	}
}

func (p *probe) closeInput() { p.write(nil) }

// status waits for the probe to exit, and says how it did or that it has not.
func (p *probe) status() (status string, exited bool) {
	select {
	case <-p.exited:
		return p.cmd.ProcessState.String(), true
	case <-time.After(time.Until(p.deadline)):
		return "it is still running", false
	}
}

func (p *probe) stop() {
	select {
	case <-p.exited:
	default:
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // it may be exiting
		<-p.exited
	}
	close(p.inputs)
	_, _ = p.stdout.Close(), os.RemoveAll(p.dir)
}

func (p *probe) stderrPath() string { return filepath.Join(p.dir, "stderr") }

func (p *probe) errorOutput() string {
	const kept = 1500
	text, _ := os.ReadFile(p.stderrPath()) // it only adds to a report
	return strings.TrimSpace(strings.ToValidUTF8(string(text[max(0, len(text)-kept):]), "?"))
}
