package shell

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/polystorm/polystorm/multilang"
)

// maxUnreadReplies stops a child that asks for task ids and never reads them from
// filling the host's memory.
const maxUnreadReplies = 64 << 20

// pystormFarewell is logged at every clean end, where it would only alarm.
const pystormFarewell = "parent Storm process went away."

// A child is one life of a task's program, from its start to its death.
type child struct {
	*process
	*supervisor
	// batched is true if it accepted batch frames. It and habits are set before the role sees the child.
	batched bool
	habits  habits

	// activity rises by one when a message has been read, and again when it has
	// been dealt with. While it is odd, the child is waiting for the host.
	activity atomic.Uint64
	// owesLastTick is true if it has passed the end of its input without acking the last tick.
	owesLastTick atomic.Bool
	// fault is why the host killed it, if it did.
	fault atomic.Pointer[error]

	// The rest belongs to the goroutine in serve.
	greeted bool
	output  *eagerReader
	// previous is the command before the one in hand.
	previous multilang.Command
	// lastError is the latest error reported, unless the child has moved on since.
	lastError string
	replies   *replies
}

// A death says how a child ended.
type death struct {
	// cause is one line: what the child did wrong, or how it exited.
	cause string
	// status is how it exited, and lastWords the end of its error output.
	status    string
	lastWords []string
	// wanted says that the task was being closed.
	wanted bool
}

// serve deals with the child's messages until it is dead.
func (c *child) serve(handshake []byte) death {
	tail := make(chan []string, 1)
	go func() { tail <- relayStderr(c.stderr, c.task.Log) }()
	go c.watch()
	c.replies = newReplies(c.stdin)
	c.stdin.send(handshake)

	c.output = newEagerReader(c.stdout, c.out.Flush)
	frames := multilang.NewReader(c.output)
	err := c.read(frames)
	c.out.Flush()
	if !errors.Is(err, io.EOF) {
		c.kill(err)
	} else if rest := bytes.TrimSpace(frames.Rest()); len(rest) > 0 {
		c.task.Log.Info(fmt.Sprintf("its output ended with %.200q", rest))
	}
	// Output usually ends because of an exit, whose status is worth a moment's wait.
	if !c.exitsWithin(time.Second) && !c.isClosing() {
		c.kill(errors.New("it closed its standard output, which the protocol needs"))
	}
	<-c.exited

	d := death{cause: c.status, status: c.status, lastWords: <-tail}
	_, _ = c.stdout.Close(), c.stderr.Close()
	if c.lastError != "" {
		d.lastWords = append(d.lastWords, strings.Split(c.lastError, "\n")...)
		d.cause += ", after reporting " + headline(c.lastError)
	}
	if fault := c.fault.Load(); fault != nil {
		d.cause = (*fault).Error()
	}
	if !c.greeted && len(d.lastWords) == 0 {
		d.cause += ". It never answered the handshake: the program must speak multilang, as a component does once its run() is called"
	}
	return d
}

func (c *child) read(frames *multilang.Reader) error {
	var decoder multilang.Decoder
	for {
		frame, err := frames.Next()
		if err != nil {
			return err
		}
		m, err := decoder.Decode(frame)
		if err != nil {
			return fmt.Errorf("%w; write only protocol messages to stdout", err)
		}
		c.activity.Add(1)
		err = c.dispatch(m)
		c.activity.Add(1)
		c.previous = m.Command
		if err != nil {
			return err
		}
	}
}

func (c *child) dispatch(m *multilang.Message) error {
	if m.Stray != nil {
		c.out.Warn("stray", fmt.Sprintf("stdout text %.200q is not multilang, and is ignored; print to stderr instead", m.Stray))
	}
	switch m.Command {
	case "":
		c.out.Warn("stray", "an `end` line on stdout closes no message, and is ignored; print to stderr instead")
	case multilang.Log:
		if !c.isClosing() || !strings.HasSuffix(m.Text, pystormFarewell) {
			c.task.Log.Log(context.Background(), logLevel(m.Level), m.Text)
		}
	case multilang.Error:
		c.lastError = strings.TrimSpace(m.Text)
		if !c.isClosing() || c.batched { // stock adapters report the end of their input as an error
			c.out.Warn("error", c.lastError)
		}
		c.role.handle(c, m)
	case multilang.Metrics:
		c.measure(m)
	case multilang.Abort:
		c.out.Abort(errors.New(m.Text))
	case multilang.Tasks:
		c.replies.recall(m.Tuple)
	case multilang.Hello:
		return c.greet(m)
	default:
		if !c.greeted {
			return fmt.Errorf("it sent %q before its pid; answer the handshake first", m.Command)
		}
		if !c.role.handle(c, m) {
			c.out.Warn("command", fmt.Sprintf("command %.40q means nothing from a %s, and is ignored", m.Command, c.task.Component.Kind))
		}
		// Adapters follow a fatal error with a sync and a fail.
		if m.Command != multilang.Fail && (m.Command != multilang.Sync || c.previous != multilang.Error) {
			c.lastError = ""
		}
		if c.stdin.backlog() > maxUnreadReplies {
			return errors.New(`it does not read the task ids that it asks for; emit with "need_task_ids": false`)
		}
	}
	return nil
}

func (c *child) greet(m *multilang.Message) error {
	if c.greeted {
		return errors.New(`it sent a message with no "command"`)
	}
	if m.BatchVersion != 0 && m.BatchVersion != multilang.BatchVersion {
		return fmt.Errorf("it accepted version %d of batch frames, but was offered %d", m.BatchVersion, multilang.BatchVersion)
	}
	if m.RememberTasks {
		c.replies.history = new(history)
	}
	if m.BatchVersion == 0 {
		c.habits = habitsOf(c.task.Component.Run, c.task.Topology.Dir)
		if c.habits.library != "" && c.options.OnStockLibrary != nil {
			c.options.OnStockLibrary(c.task.Component, c.habits.library)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.greeted, c.batched = true, m.BatchVersion != 0
	c.role.begin(c)
	return nil
}

// emit passes an emission on, and sends the reply that it is owed.
func (c *child) emit(e *multilang.Emission) {
	c.replies.prepare(e)
	c.output.eager = e.Reply == multilang.TasksOfAll
	// Storm's dialect emits a tuple at a time. Those in quick succession travel together.
	e.More = !c.batched
	c.out.Emit(&e.Emission)
}

func (c *child) measure(m *multilang.Message) {
	switch {
	case m.Text == "" || math.IsNaN(m.Value):
		c.out.Warn("metrics", fmt.Sprintf("metric %.80q is ignored; give it a name, and a number as its params", m.Text))
	case m.Gauge:
		c.out.Gauge(m.Text, m.Value)
	default:
		c.out.Count(m.Text, m.Value)
	}
}

// watch sends heartbeats, and kills the child if it stays silent when it owes an
// answer. It counts beats, not time, so a pause of the host is not held against the child.
func (c *child) watch() {
	limit := c.task.Settings.SubprocessTimeout
	period := max(time.Millisecond, min(time.Second, limit/4))
	beats := time.NewTicker(period)
	defer beats.Stop()
	var seen uint64
	var silence time.Duration
	for {
		select {
		case <-beats.C:
		case <-c.exited:
			return
		}
		owed := c.beat(c)
		if now := c.activity.Load(); now != seen || now%2 == 1 || owed == "" {
			seen, silence = now, 0
		} else if silence += period; silence >= limit {
			c.kill(fmt.Errorf("it hung: no answer to %s in %v; if it is only slow, raise topology.subprocess.timeout.secs", owed, limit))
			return
		}
	}
}

// kill kills the child. The first cause given stands.
func (c *child) kill(cause error) {
	c.fault.CompareAndSwap(nil, &cause)
	c.signal(syscall.SIGKILL)
}

func (c *child) exitsWithin(d time.Duration) bool {
	select {
	case <-c.exited:
		return true
	case <-time.After(d):
		return false
	}
}

func logLevel(stormLevel int) slog.Level {
	switch stormLevel {
	case 0, 1:
		return slog.LevelDebug
	case 3:
		return slog.LevelWarn
	case 4:
		return slog.LevelError
	default:
		return slog.LevelInfo
	}
}

// headline picks the line of an error report that names the error: the last of
// a Python traceback, and otherwise the first.
func headline(report string) string {
	lines := strings.Split(report, "\n")
	if strings.Contains(report, "Traceback (most recent call last)") {
		return lines[len(lines)-1]
	}
	return lines[0]
}
