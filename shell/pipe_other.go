//go:build !linux

package shell

import "os"

// fionread is the ioctl that counts the bytes in a pipe, on macOS and the BSDs.
const fionread = 0x4004667f

// growPipe does nothing: these systems size pipes themselves.
func growPipe(*os.File) {}
