package appendfile

import (
	"os"
	"syscall"
)

// appendDurably writes and syncs all of lines, or takes back what it wrote.
func appendDurably(file *os.File, lines []byte) error {
	// Where the file system has no locks, O_APPEND still keeps writes apart.
	if fd := int(file.Fd()); syscall.Flock(fd, syscall.LOCK_EX) == nil {
		defer func() { _ = syscall.Flock(fd, syscall.LOCK_UN) }()
	}
	start, err := endLastLine(file)
	if err != nil {
		return err
	}
	written, err := file.Write(lines)
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		takeBack(file, start, written)
	}
	return err
}

// endLastLine returns the size of the file once it ends in a newline. A torn
// line is ended and not removed, since it may be somebody else's data.
func endLastLine(file *os.File) (int64, error) {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return 0, err
	}
	var last [1]byte
	if _, err := file.ReadAt(last[:], info.Size()-1); err != nil || last[0] == '\n' {
		return info.Size(), err
	}
	_, err = file.WriteString("\n")
	return info.Size() + 1, err
}

// takeBack removes a failed write, provided nothing else has been added. If it
// cannot, the next append ends the torn line.
func takeBack(file *os.File, start int64, written int) {
	if info, err := file.Stat(); err == nil && info.Size() == start+int64(written) {
		_ = file.Truncate(start)
	}
}
