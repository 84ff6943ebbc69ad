package file

import (
	"bytes"

	"github.com/polystorm/polystorm/tuple"
)

// A splitter cuts a stream of bytes into lines, wherever the reads happen to end.
type splitter struct {
	// newline is one code unit: a byte, or two in UTF-16.
	newline []byte
	// partial is the start of a line whose end has not come.
	partial []byte
	// tooLong says that the start of that line has been thrown away.
	tooLong bool
}

// next returns the first line that data completes, less its newline, and the
// rest of data. If there is none it keeps data, and ok is false. The line is
// valid until the next call, and nil if it was too long to keep.
func (s *splitter) next(data []byte) (line, rest []byte, ok bool) {
	end := s.lineEnd(data)
	if end < 0 {
		s.keep(data)
		return nil, nil, false
	}
	if !s.hasPartial() {
		return data[:end-len(s.newline)], data[end:], true
	}
	s.keep(data[:end])
	if line = s.takePartial(); line != nil {
		line = line[:len(line)-len(s.newline)]
	}
	return line, data[end:], true
}

// lineEnd returns the offset in data just past the first newline, or -1.
func (s *splitter) lineEnd(data []byte) int {
	if len(s.newline) == 1 {
		if at := bytes.IndexByte(data, s.newline[0]); at >= 0 {
			return at + 1
		}
		return -1
	}
	odd := len(s.partial) % 2
	if odd == 1 && len(data) > 0 && s.partial[len(s.partial)-1] == s.newline[0] && data[0] == s.newline[1] {
		return 1
	}
	for at := odd; at+2 <= len(data); at += 2 {
		if data[at] == s.newline[0] && data[at+1] == s.newline[1] {
			return at + 2
		}
	}
	return -1
}

func (s *splitter) keep(data []byte) {
	s.partial = append(s.partial, data...)
	if s.tooLong = s.tooLong || len(s.partial) > tuple.MaxSize; s.tooLong {
		halfUnit := len(s.partial) % len(s.newline)
		s.partial = append(s.partial[:0], s.partial[len(s.partial)-halfUnit:]...)
	}
}

func (s *splitter) hasPartial() bool { return len(s.partial) > 0 || s.tooLong }

// takePartial returns the unfinished line as next would, and forgets it. Its
// memory is not reused, or each of many idle files would pin its longest line.
func (s *splitter) takePartial() []byte {
	line := s.partial
	if s.tooLong {
		line = nil
	}
	s.partial, s.tooLong = nil, false
	return line
}
