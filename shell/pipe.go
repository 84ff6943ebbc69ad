package shell

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"
)

// A pipeReader reads a child's output. Once the child has exited it returns what
// is left and then io.EOF, even if an escaped grandchild holds the pipe open.
type pipeReader struct{ *os.File }

func newPipeReader(f *os.File) *pipeReader { return &pipeReader{f} }

func (r *pipeReader) writerExited() { _ = r.SetReadDeadline(time.Unix(1, 0)) }

func (r *pipeReader) Read(buf []byte) (int, error) {
	n, err := r.File.Read(buf)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	if control(r.File, func(fd int) { n, _ = syscall.Read(fd, buf) }); n <= 0 {
		return 0, io.EOF
	}
	return n, nil
}

// control lends f's descriptor, which stays non-blocking. It does nothing if f is closed.
func control(f *os.File, use func(fd int)) {
	if raw, err := f.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) })
	}
}
