// Package multilang is the wire protocol between the host and a child process:
// Storm's messages, and the batch frames specified in docs/batch-frames.md.
// Bytes go in and messages come out; it starts no process and keeps no state
// about one.
//
// Both dialects frame a message alike: JSON text, then a line that is just "end".
package multilang

import (
	"bytes"
	"fmt"
	"io"

	"github.com/polystorm/polystorm/tuple"
)

// MaxFrame is the size limit of a child's message: the largest tuple, with room
// for its envelope.
const MaxFrame = tuple.MaxSize + 64<<10

// ErrFrameTooLarge reports a message of more than MaxFrame bytes.
var ErrFrameTooLarge = fmt.Errorf("a message is larger than the limit of %d MiB; emit smaller tuples, and finish each message with an `end` line", tuple.MaxSize>>20)

const (
	terminator = "\nend\n"
	// A buffer starts small, and is given up when a huge frame has stretched it.
	firstBuffer = 16 << 10
	keptBuffer  = 2 << 20
)

// A Reader cuts a child's output into frames.
type Reader struct {
	source io.Reader
	buf    []byte
	// Offsets in buf: the next frame starts at frame, its last line so far at
	// line, and that line has no break before scanned.
	frame, line, scanned int
}

// NewReader returns a Reader of source.
func NewReader(source io.Reader) *Reader { return &Reader{source: source} }

// Next returns the text before the next "end" line. Lines may end in LF, CRLF or
// CR. The caller may change the text, which is valid until the next call.
func (r *Reader) Next() ([]byte, error) {
	for {
		if frame, ok := r.cut(); ok && len(frame) <= MaxFrame {
			return frame, nil
		} else if ok || len(r.Rest()) > MaxFrame+len("end") {
			return nil, ErrFrameTooLarge
		}
		if err := r.fill(); err != nil {
			return nil, err
		}
	}
}

// Rest returns what has been read past the last frame.
func (r *Reader) Rest() []byte { return r.buf[r.frame:] }

func (r *Reader) cut() (frame []byte, ok bool) {
	for {
		i := indexBreak(r.buf[r.scanned:])
		if i < 0 {
			r.scanned = len(r.buf)
			return nil, false
		}
		start, end := r.line, r.scanned+i
		r.line, r.scanned = end+1, end+1
		if string(r.buf[start:end]) == "end" {
			frame, r.frame = r.buf[r.frame:start:start], end+1
			return frame, true
		}
	}
}

// indexBreak finds the first LF or CR. It looks at a piece at a time, so that
// text with only one kind is not searched to its end for the other, line by line.
func indexBreak(text []byte) int {
	const pieceSize = 4 << 10
	for at := 0; at < len(text); at += pieceSize {
		piece := text[at:min(len(text), at+pieceSize)]
		lf := bytes.IndexByte(piece, '\n')
		if lf >= 0 {
			piece = piece[:lf]
		}
		if cr := bytes.IndexByte(piece, '\r'); cr >= 0 {
			return at + cr
		} else if lf >= 0 {
			return at + lf
		}
	}
	return -1
}

func (r *Reader) fill() error {
	rest := r.Rest()
	switch {
	case cap(r.buf) == 0, cap(r.buf) > keptBuffer && len(rest) < firstBuffer/2:
		r.buf = append(make([]byte, 0, firstBuffer), rest...)
	case len(rest) > cap(r.buf)/2 && len(r.buf) == cap(r.buf):
		r.buf = append(make([]byte, 0, min(2*cap(r.buf), MaxFrame+firstBuffer)), rest...)
	case r.frame > 0:
		r.buf = append(r.buf[:0], rest...)
	}
	r.frame, r.line, r.scanned = 0, r.line-r.frame, r.scanned-r.frame

	n, err := r.source.Read(r.buf[len(r.buf):cap(r.buf)])
	r.buf = r.buf[:len(r.buf)+n]
	if n > 0 {
		return nil
	}
	return err
}
