//go:build !linux

package shell

import (
	"os"
	"runtime"
	"syscall"
)

// fionread is the ioctl that counts the bytes in a pipe, on macOS and the BSDs.
const fionread = 0x4004667f

// growPipe does nothing: these systems size pipes themselves.
func growPipe(*os.File) {}

func readNow(fd int, buf []byte) int {
	n, _ := syscall.Read(fd, buf)
	return max(0, n)
}

func writeNow(fd int, buf []byte) int {
	n, _ := syscall.Write(fd, buf)
	return max(0, n)
}

func yield() { runtime.Gosched() }
