package shell

import (
	"errors"
	"io"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

// A pipeReader reads a child's output. Once the child has exited it returns what
// is left and then io.EOF, even if an escaped grandchild holds the pipe open.
type pipeReader struct{ *os.File }

func (r pipeReader) writerExited() { _ = r.SetReadDeadline(time.Unix(1, 0)) }

func (r pipeReader) Read(buf []byte) (int, error) {
	n, err := r.File.Read(buf)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	if control(r.File, func(fd int) { n = readNow(fd, buf) }); n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

const (
	// pollTime is how long an eager reader polls before it sleeps.
	pollTime = 100 * time.Microsecond
	// maxRest is the most reads that it sits out after polling in vain.
	maxRest = 64
)

// pollers counts the readers that are polling, in the whole process.
var pollers atomic.Int32

// An eagerReader polls briefly before it sleeps. A child that waits for task ids
// after each emit writes again within microseconds, and sleeping and waking take
// longer than that.
type eagerReader struct {
	pipeReader
	// eager switches polling on.
	eager bool
	// beforeSleep is called before a read that may wait.
	beforeSleep func()
	// rest is how many reads to sit out, and misses how many to after the next miss.
	rest, misses int
	// limit is the most pollers. It leaves a core for everything else.
	limit int32
}

func newEagerReader(pipe pipeReader, beforeSleep func()) *eagerReader {
	return &eagerReader{pipeReader: pipe, beforeSleep: beforeSleep, limit: int32(runtime.GOMAXPROCS(0) - 1)}
}

func (r *eagerReader) Read(buf []byte) (int, error) {
	if r.rest > 0 {
		r.rest--
	} else if r.eager {
		if n := r.poll(buf); n > 0 {
			return n, nil
		}
	}
	r.beforeSleep()
	return r.pipeReader.Read(buf)
}

func (r *eagerReader) poll(buf []byte) (n int) {
	defer pollers.Add(-1)
	if pollers.Add(1) > r.limit {
		return 0
	}
	control(r.File, func(fd int) {
		for started := time.Now(); n == 0 && time.Since(started) < pollTime; {
			yield()
			n = readNow(fd, buf)
		}
	})
	if n > 0 {
		r.misses = 0
	} else {
		r.rest, r.misses = r.misses, min(2*r.misses+1, maxRest)
	}
	return n
}

// control lends f's descriptor, which stays non-blocking. It does nothing if f is closed.
func control(f *os.File, use func(fd int)) {
	if raw, err := f.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) })
	}
}
