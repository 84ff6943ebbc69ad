package shell

import (
	"os"

	"golang.org/x/sys/unix"
)

// fionread is the ioctl that counts the bytes in a pipe.
const fionread = unix.TIOCINQ

// growPipe makes room for a whole frame, so that its writer need not wait for
// the reader to be scheduled. A refusal only costs a little speed.
func growPipe(f *os.File) {
	control(f, func(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, frameBytes) })
}
