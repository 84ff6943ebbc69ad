package shell

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fionread is the ioctl that counts the bytes in a pipe.
const fionread = unix.TIOCINQ

// growPipe makes room for a whole frame, so that its writer need not wait for
// the reader to be scheduled. A refusal only costs a little speed.
func growPipe(f *os.File) {
	control(f, func(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, frameBytes) })
}

// readNow and writeNow return how many bytes a non-blocking pipe took or gave.
// They skip the runtime's bookkeeping for calls that may block, which wakes a thread.
func readNow(fd int, buf []byte) int  { return transferNow(unix.SYS_READ, fd, buf) }
func writeNow(fd int, buf []byte) int { return transferNow(unix.SYS_WRITE, fd, buf) }

func transferNow(call uintptr, fd int, buf []byte) int {
	n, _, errno := unix.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buf))), uintptr(len(buf)))
	if errno != 0 {
		return 0
	}
	return int(n)
}

// yield lets a child that shares this core run.
func yield() { _, _, _ = unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0) }
