package file

import (
	"errors"
	"io/fs"
	"os"
	"time"
)

// A tail is one followed file, whatever it is called by now.
type tail struct {
	id   fileID
	path string
	// file, if held open, can be read even after it is moved away or deleted.
	file   *os.File
	cursor cursor
	// parser is nil for a file that is not read as it grows: an archive, or a
	// copy of what another tail has read.
	parser *parser

	read   fs.FileInfo // the file as it was when last read; nil before that
	active time.Time   // when it last changed, or was matched by the patterns
}

// isUnchanged compares two looks at a file. before may be nil.
func isUnchanged(before, now fs.FileInfo) bool {
	return before != nil && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// open opens the tail's file if it is still at its path, and reports whether it is open.
func (t *tail) open() (bool, error) {
	if t.file != nil {
		return true, nil
	}
	file, err := os.Open(t.path)
	if err != nil {
		return false, ignoreMissing(err)
	}
	info, err := file.Stat()
	if err != nil || identify(info) != t.id {
		return false, errors.Join(err, file.Close())
	}
	t.file = file
	return true, nil
}

func (t *tail) close() {
	if t.file != nil {
		_ = t.file.Close() // it was only read
		t.file = nil
	}
}

// ignoreMissing is for files that were listed a moment ago: the next listing
// will show what became of them.
func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// readHead returns the start of a file, or as much as can be read.
func readHead(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	head := make([]byte, fingerprintSize)
	n, _ := file.ReadAt(head, 0)
	return head[:n]
}
