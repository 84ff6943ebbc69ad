// Package shell runs a multilang program as a spout or bolt: it starts the child
// process, watches it, restarts it, and sees that it never outlives the host.
//
// A child is in one of five states, which must not be confused. Starting: not yet
// ready. Idle: owing nothing. Slow: owing answers, and giving some. Blocked: its
// emit waits for room downstream. Hung: none of those for the subprocess timeout.
// Only a hung child is killed.
package shell

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

const (
	firstBackoff = 100 * time.Millisecond
	maxBackoff   = 30 * time.Second
	// healthyLife is how long a child must live for the back-off to start over.
	healthyLife = 10 * time.Second
	// exitGrace is how long a child has to exit by itself, and again after SIGTERM.
	exitGrace = time.Second
)

// Define returns the definition of a component that has `run`.
func Define(c *topology.Component, options Options) tuple.Definition {
	if c.Kind == topology.Spout {
		return tuple.Definition{NewSpout: func() tuple.Spout { return &spout{supervisor: supervisor{options: options}} }}
	}
	return tuple.Definition{NewBolt: func() tuple.Bolt { return &bolt{supervisor: supervisor{options: options}} }}
}

// A role is the part of the protocol in which spouts and bolts differ.
type role interface {
	// begin is called, under the lock, when a child has answered the handshake.
	begin(*child)
	// handle deals with a message, and reports whether it knows the command.
	handle(*child, *multilang.Message) bool
	// heartbeat is called about once a second, under the lock, after begin. It
	// returns what the child owes an answer to, if anything.
	heartbeat() (owed string)
	// lost is called when a child has died and another will be started.
	lost(reason string)
}

// A supervisor keeps one child running for a task.
type supervisor struct {
	options Options
	role    role
	task    tuple.Task
	out     tuple.Output
	// ctx ends when the host gives up on the task.
	ctx context.Context
	// closing is closed by Close, and ended when the last child is dead.
	closing, ended chan struct{}

	// mu guards the fields below and the role's. It is never held during an emit.
	mu      sync.Mutex
	changed sync.Cond
	// current is the living child, if any, and ready says that it can be given work.
	current *child
	ready   bool
	// proven is true once any child has shown that it works. Until then, a death
	// means that the program cannot start.
	proven bool
	// failure is why there will be no more children, other than Close.
	failure error
	opened  bool
	// closeError is how the last child's shutdown went wrong.
	closeError error
}

// open starts supervising, and waits for the first child to be ready.
func (s *supervisor) open(ctx context.Context, r role, task tuple.Task, out tuple.Output) error {
	s.role, s.task, s.out, s.ctx = r, task, out, ctx
	s.closing, s.ended, s.changed.L = make(chan struct{}), make(chan struct{}), &s.mu
	context.AfterFunc(ctx, s.notify)
	go s.supervise()

	s.mu.Lock()
	s.opened = s.awaitChild() != nil
	err := errors.Join(s.failure, ctx.Err())
	s.mu.Unlock()
	if s.opened {
		return nil
	}
	return errors.Join(err, s.Close())
}

func (s *supervisor) supervise() {
	defer close(s.ended)
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		born := time.Now()
		d := s.live()
		if d.wanted || s.giveUp(d) {
			return
		}
		if time.Since(born) > healthyLife {
			backoff = firstBackoff
		}
		s.task.Log.Error(fmt.Sprintf("its process ended: %s. Restarting it in %v", d.cause, backoff))
		s.role.lost("its process ended: " + d.cause)
		select {
		case <-time.After(backoff):
		case <-s.closing:
			return
		}
	}
}

// live runs one child from its start to its death.
func (s *supervisor) live() death {
	cmd, err := s.options.command(s.task.Topology, s.task.Component)
	if err != nil {
		return death{cause: err.Error()}
	}
	p, err := startProcess(cmd, s.notify)
	if err != nil {
		return death{cause: err.Error()}
	}
	c := &child{process: p, supervisor: s}
	handshake, err := multilang.Handshake(s.task, p.pidDir)
	if err != nil {
		c.kill(err)
	}
	s.mu.Lock()
	if s.current = c; s.isClosing() {
		c.signal(syscall.SIGKILL)
	}
	s.mu.Unlock()

	d := c.serve(handshake)

	s.mu.Lock()
	defer s.mu.Unlock()
	// This is settled before anyone hears of the death, and calls Close because of it.
	if d.wanted = s.isClosing(); d.wanted && s.ready && c.batched && !cmd.ProcessState.Success() && s.ctx.Err() == nil {
		s.closeError = fmt.Errorf("its process did not shut down cleanly: %s", d.cause)
	}
	s.current, s.ready = nil, false
	s.changed.Broadcast()
	return d
}

// giveUp ends the topology, and reports true, if no child has ever worked.
func (s *supervisor) giveUp(d death) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.proven {
		return false
	}
	var report strings.Builder
	fmt.Fprintf(&report, "%s\n  command:   %s\n  directory: %s", d.cause, quoteArgs(s.task.Component.Run), s.task.Topology.Dir)
	if d.status != "" {
		fmt.Fprintf(&report, "\n  status:    %s", d.status)
	}
	if len(d.lastWords) > 0 {
		fmt.Fprintf(&report, "\n  last error output:\n    %s", strings.Join(d.lastWords, "\n    "))
	}
	s.failure = errors.New(report.String())
	if s.opened {
		s.out.Abort(fmt.Errorf("cannot start: %w", s.failure))
	}
	s.changed.Broadcast()
	return true
}

// beat is the role's heartbeat, for a child that may not have one yet.
func (s *supervisor) beat(c *child) (owed string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.current != c || s.isClosing():
		return ""
	case !c.greeted:
		return "the handshake"
	case !s.ready:
		return "the host since it started"
	default:
		return s.role.heartbeat()
	}
}

// awaitChild waits, under the lock, for a ready child. It returns nil if there will be none.
func (s *supervisor) awaitChild() *child {
	for s.failure == nil && s.ctx.Err() == nil {
		if s.ready {
			return s.current
		}
		s.changed.Wait()
	}
	return nil
}

// await waits, under the lock, until done holds. It reports false if c dies first.
func (s *supervisor) await(c *child, done func() bool) bool {
	for s.current == c && s.ctx.Err() == nil {
		if done() {
			return true
		}
		s.changed.Wait()
	}
	return false
}

// setReady is called under the lock.
func (s *supervisor) setReady() {
	s.ready = true
	s.changed.Broadcast()
}

func (s *supervisor) notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed.Broadcast()
}

func (s *supervisor) isClosing() bool {
	select {
	case <-s.closing:
		return true
	default:
		return false
	}
}

// Close ends the child, ever less politely. What it emits until then still counts.
func (s *supervisor) Close() error {
	s.mu.Lock()
	close(s.closing)
	c, ready := s.current, s.ready
	s.mu.Unlock()
	if c != nil {
		if ready {
			s.dismiss(c)
		}
		if c.signal(syscall.SIGTERM); !c.exitsWithin(exitGrace) {
			c.signal(syscall.SIGKILL)
		}
	}
	<-s.ended
	return s.closeError
}

// dismiss asks the child to exit, and gives it time to. One that was told to shut
// down gets as long for its clean-up as for any other call, and one that may be
// working on its last tick as long as for any tuple.
func (s *supervisor) dismiss(c *child) {
	patience := time.Duration(0)
	if c.batched {
		c.stdin.send([]byte(multilang.BatchShutdown))
		patience = s.task.Settings.SubprocessTimeout
	} else {
		c.stdin.finish()
	}
	for waited := time.Duration(0); !c.exitsWithin(exitGrace) && s.ctx.Err() == nil; {
		if c.activity.Load()%2 == 1 {
			continue // its last output is waiting for room downstream
		}
		if waited += exitGrace; !c.owesLastTick.Load() && waited >= patience {
			return
		} else if c.owesLastTick.Load() && waited >= s.task.Settings.MessageTimeout {
			s.out.Warn("tick", "it neither acked its last tick nor exited when its input closed, and is stopped; ack ticks, so that the end of their work shows")
			return
		}
	}
}

func quoteArgs(argv []string) string {
	quoted := make([]string, len(argv))
	for i, arg := range argv {
		if quoted[i] = arg; arg == "" || strings.ContainsAny(arg, " \t\n\"'\\$;&|<>()*?") {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
