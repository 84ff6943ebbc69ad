package shell

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// guardScript kills its process group once its input closes. Only the host holds
// the other end, so that happens however the host ends, SIGKILL included, and it
// reaches grandchildren, which a parent-death signal would not.
const guardScript = `trap '' TERM INT HUP; read -r _; rm -rf -- "$1"; kill -s KILL 0`

// A process is a child program in a process group of its own.
type process struct {
	pid            int
	pidDir         string
	stdin          *outbox
	stdout, stderr pipeReader

	// exited is closed once the program and all its group are dead, and status is set.
	exited chan struct{}
	status string

	// signalMu keeps signals from a group that is gone, whose number may be in use again.
	signalMu sync.Mutex
	gone     bool
}

// startProcess starts cmd. onDrained is as in newOutbox.
func startProcess(cmd *exec.Cmd, onDrained func()) (_ *process, err error) {
	var ours, theirs []*os.File
	p := &process{exited: make(chan struct{})}
	defer func() {
		closeAll(theirs)
		if err != nil {
			closeAll(ours)
			_ = os.RemoveAll(p.pidDir)
		}
	}()
	if p.pidDir, err = os.MkdirTemp("", "polystorm-pids-"); err != nil {
		return nil, err
	}
	// The pipes are the program's input, output and errors, and the guard's input.
	for _, theyRead := range []bool{true, false, false, true} {
		r, w, err := os.Pipe()
		if err != nil {
			return nil, fmt.Errorf("%w; raise the limit on open files (ulimit -n), or lower the parallelism", err)
		}
		if theyRead {
			r, w = w, r
		}
		ours, theirs = append(ours, r), append(theirs, w)
	}
	growPipe(ours[0])
	growPipe(ours[1])

	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs[0], theirs[1], theirs[2]
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p.pid = cmd.Process.Pid

	guard := exec.Command("/bin/sh", "-c", guardScript, "polystorm-guard", p.pidDir)
	guard.Stdin = theirs[3]
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: p.pid}
	if err := guard.Start(); err != nil {
		p.signal(syscall.SIGKILL)
		return nil, errors.Join(fmt.Errorf("starting the guard that ends it with the host: %w", err), cmd.Wait())
	}

	p.stdin, p.stdout, p.stderr = newOutbox(ours[0], onDrained), pipeReader{ours[1]}, pipeReader{ours[2]}
	go p.reap(cmd, guard, ours[3])
	return p, nil
}

func (p *process) reap(cmd, guard *exec.Cmd, lifeline *os.File) {
	_ = cmd.Wait() // ProcessState tells the same
	p.status = cmd.ProcessState.String()
	p.signal(syscall.SIGKILL)
	_ = lifeline.Close()
	_ = guard.Wait()
	_ = os.RemoveAll(p.pidDir)
	p.stdin.close()
	p.stdout.writerExited()
	p.stderr.writerExited()
	close(p.exited)
}

// signal signals the whole group.
func (p *process) signal(s syscall.Signal) {
	p.signalMu.Lock()
	defer p.signalMu.Unlock()
	if !p.gone {
		_ = syscall.Kill(-p.pid, s) // it may be dead already
		p.gone = s == syscall.SIGKILL
	}
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
