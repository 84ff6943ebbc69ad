package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/polystorm/polystorm/topology"
)

const (
	// patience is how long user code may take to build its topology.
	patience = time.Minute
	// grace is how long an interrupted interpreter has to say where it was.
	grace = 2 * time.Second
	// maxOutput is how much of the end of a script's output is kept.
	maxOutput = 64 << 10
)

// A Command gives a command that runs argv in dir, with the environment of a
// topology's children, so that it finds the same SDKs and libraries.
type Command func(argv []string, dir string) (*exec.Cmd, error)

// A Request says how to make user code describe its topology.
type Request struct {
	// File is the user's file, which messages name.
	File string
	Argv []string
	Dir  string
	// Remedy is the advice for code that ends well but describes nothing.
	Remedy string
}

// Describe runs r, and returns what it wrote to the file that POLYSTORM_DESCRIBE
// names. Whatever it prints goes to standard error, or else into the error,
// which is a topology.Problems.
func Describe(ctx context.Context, command Command, r Request) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "polystorm-describe-")
	if err != nil {
		return nil, problem(topology.Pos{File: r.File}, "cannot load it: %v; set TMPDIR to a folder you can write to", err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	answer := filepath.Join(scratch, "topology.json")

	var output tail
	cmd, err := r.start(command, answer, &output)
	if err != nil {
		return nil, problem(topology.Pos{File: r.File}, "cannot load it: %v", err)
	}
	started := time.Now()
	interrupted := wait(ctx, cmd)
	description, err := os.ReadFile(answer)

	var failure string
	switch {
	case errors.Is(interrupted, context.DeadlineExceeded):
		failure = fmt.Sprintf("it was still loading after %v; move slow or endless work into a component's initialize",
			time.Since(started).Round(time.Second))
	case interrupted != nil:
		failure = "loading was interrupted"
	case !cmd.ProcessState.Success():
		failure = fmt.Sprintf("it failed while loading (%v)", cmd.ProcessState)
	case errors.Is(err, fs.ErrNotExist):
		failure = "it ended without giving a topology; " + r.Remedy
	case err != nil:
		failure = err.Error()
	default:
		_, _ = os.Stderr.Write(output) // Results alone go to stdout.
		return description, nil
	}
	return nil, problem(blame(r.File, string(output)), "%s%s", failure, output.indented())
}

func (r Request) start(command Command, answer string, output *tail) (*exec.Cmd, error) {
	dir, err := filepath.Abs(r.Dir)
	if err != nil {
		return nil, err
	}
	if answer, err = filepath.Abs(answer); err != nil {
		return nil, err
	}
	cmd, err := command(r.Argv, dir)
	if err != nil {
		return nil, err
	}
	// Unbuffered, what Python prints comes before the traceback that follows it.
	cmd.Env = append(cmd.Environ(), "POLYSTORM_DESCRIBE="+answer, "PYTHONUNBUFFERED=1")
	cmd.Stdout, cmd.Stderr = output, output
	cmd.WaitDelay = grace // A process that the script leaves behind may hold the pipe.
	return cmd, cmd.Start()
}

// wait waits for cmd to end. If it had to be stopped, the result says why.
func wait(ctx context.Context, cmd *exec.Cmd) (interrupted error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stop := context.AfterFunc(ctx, func() {
		// Both interpreters answer an interrupt with a stack trace.
		_ = cmd.Process.Signal(os.Interrupt)
		time.AfterFunc(grace, func() { _ = cmd.Process.Kill() })
	})
	_ = cmd.Wait() // ProcessState tells the same.
	if stop() {
		return nil
	}
	return ctx.Err()
}

// A tail keeps the last maxOutput bytes written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-maxOutput):]
	return len(p), nil
}

// indented gives the text as the further lines of a message.
func (t *tail) indented() string {
	text := strings.TrimRight(string(*t), "\n")
	if text == "" {
		return ""
	}
	return strings.ReplaceAll("\n"+text, "\n", "\n    ")
}
