package shell

import (
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// An outbox writes to a child's input without ever blocking its caller. That is
// what keeps host and child from deadlock when both pipes are full: the goroutine
// that reads the child can always reply to it.
//
// Write errors are dropped. They mean that the child is dead or deaf, which its
// exit or its silence will show.
type outbox struct {
	pipe      *os.File
	onDrained func()

	mu sync.Mutex
	// waiting holds what the pipe had no room for. A goroutine is flushing just
	// when unsent, which also counts the bytes in its hands, is not zero.
	waiting []byte
	unsent  int
	closing bool
}

// newOutbox takes over pipe. onDrained is called whenever a backlog has cleared.
func newOutbox(pipe *os.File, onDrained func()) *outbox {
	return &outbox{pipe: pipe, onDrained: onDrained}
}

// send borrows frames.
func (o *outbox) send(frames []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing {
		return
	}
	if o.unsent == 0 {
		written := 0
		control(o.pipe, func(fd int) { written = writeNow(fd, frames) })
		if frames = frames[written:]; len(frames) == 0 {
			return
		}
		go o.flush()
	}
	o.waiting = append(o.waiting, frames...)
	o.unsent += len(frames)
}

func (o *outbox) flush() {
	defer o.onDrained()
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.unsent > 0 {
		frames := o.waiting
		o.waiting = nil
		o.mu.Unlock()
		_, _ = o.pipe.Write(frames)
		o.mu.Lock()
		o.unsent -= len(frames)
	}
	if o.closing {
		_ = o.pipe.Close()
	}
}

// backlog returns the number of bytes that are not yet in the pipe.
func (o *outbox) backlog() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.unsent
}

// allRead reports whether the child has taken everything out of the pipe.
func (o *outbox) allRead() bool {
	unread := o.backlog()
	if unread == 0 {
		control(o.pipe, func(fd int) { unread, _ = unix.IoctlGetInt(fd, fionread) })
	}
	return unread == 0
}

// finish ends the child's input after what has been sent.
func (o *outbox) finish() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing = true; o.unsent == 0 {
		_ = o.pipe.Close()
	}
}

// close ends it at once.
func (o *outbox) close() {
	o.finish()
	_ = o.pipe.Close()
}
