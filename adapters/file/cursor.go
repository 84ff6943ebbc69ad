package file

import (
	"bytes"
	"errors"
	"io"
)

// fingerprintSize is how many bytes a cursor remembers, at each end of what it has read.
const fingerprintSize = 1024

var errRewritten = errors.New("the file no longer holds what was read from it")

// A cursor is a place in a growing file, and enough of the content to know the
// file again. Sizes will not do: a truncated file can outgrow the place unseen.
type cursor struct {
	offset int64
	head   []byte // the first bytes of the file
	recent []byte // the bytes just before offset
}

// read reads on from the cursor, or returns errRewritten. One system call both
// checks the place and reads, so a truncation cannot come between the two.
// buffer must be larger than fingerprintSize.
func (c *cursor) read(file io.ReaderAt, buffer []byte) (int, error) {
	known := len(c.recent)
	n, err := file.ReadAt(buffer, c.offset-int64(known))
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if !bytes.HasPrefix(buffer[:n], c.recent) {
		return 0, errRewritten
	}
	fresh := buffer[known:n]
	c.offset += int64(len(fresh))
	c.head = append(c.head, fresh[:min(len(fresh), fingerprintSize-len(c.head))]...)
	c.recent = append(c.recent[:0], buffer[max(0, n-fingerprintSize):n]...)
	return copy(buffer, fresh), err
}

// resembles reports whether a file that starts with head could be a copy of
// the cursor's, complete or not.
func (c *cursor) resembles(head []byte) bool {
	shared := min(len(head), len(c.head))
	return shared > 0 && bytes.Equal(head[:shared], c.head[:shared])
}

// A stretch reads a file from a cursor until that reaches end, so that a file
// which never stops growing does not keep the others waiting.
type stretch struct {
	cursor *cursor
	file   io.ReaderAt
	end    int64
}

func (s stretch) Read(buffer []byte) (int, error) {
	n, err := s.cursor.read(s.file, buffer)
	if err == nil && s.cursor.offset >= s.end {
		err = io.EOF
	}
	return n, err
}
