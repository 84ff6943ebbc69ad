// Package scan finds and checks JSON values without decoding them.
//
// It accepts standard JSON and the three bare words that Python writes for
// floats: NaN, Infinity and -Infinity. It does not check UTF-8; callers do that
// for many values at once.
package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
)

// MaxDepth is how deeply arrays and objects may nest inside one value.
const MaxDepth = 64

// ErrTooDeep reports a value nested past MaxDepth.
var ErrTooDeep = fmt.Errorf("a value is nested more than %d levels deep", MaxDepth)

var errTruncated = errors.New("the JSON ends too early")

// A Scanner walks JSON text. After an error it stays at the end of the text, so
// loops finish and Err need only be checked once.
type Scanner struct {
	data   []byte
	pos    int
	spaced bool
	err    error
	errPos int
}

// New returns a scanner at the start of data.
func New(data []byte) Scanner { return Scanner{data: data} }

// Err returns the first error met.
func (s *Scanner) Err() error { return s.err }

// ErrPos returns the offset at which that error was met.
func (s *Scanner) ErrPos() int { return s.errPos }

// Pos returns the offset of the next unread byte.
func (s *Scanner) Pos() int { return s.pos }

// Value skips one value and returns its text.
func (s *Scanner) Value() []byte {
	s.Peek()
	start := s.pos
	s.value(0)
	return s.data[start:s.pos]
}

// End reports an error unless only white space is left.
func (s *Scanner) End() {
	if s.Peek(); s.pos < len(s.data) {
		s.unexpected()
	}
}

// Members walks an object. It calls visit with each key, quotes included, and
// the scanner at that key's value, which visit must consume.
func (s *Scanner) Members(visit func(key []byte)) {
	for more := s.open('{', '}'); more; more = s.next('}') {
		if key := s.key(); s.err == nil {
			visit(key)
		}
	}
}

// Elements walks an array, calling visit with the scanner at each element,
// which visit must consume.
func (s *Scanner) Elements(visit func()) {
	for more := s.open('[', ']'); more; more = s.next(']') {
		visit()
	}
}

// An Array is the place of each element of a JSON array.
type Array struct {
	// Text is the array less its opening bracket. It is nil until one is read.
	Text []byte
	// Ends holds the offset in Text just past each element's comma or bracket.
	// It is accurate only once the array is flat.
	Ends   []uint32
	spaced bool
}

// Array reads an array into a, reusing its memory.
func (s *Scanner) Array(a *Array) {
	more := s.open('[', ']')
	start, ends := s.pos, a.Ends[:0]
	s.spaced = false
	for ; more; more = s.next(']') {
		s.value(0)
		ends = append(ends, uint32(s.pos+1-start))
	}
	*a = Array{s.data[start:s.pos], ends, s.spaced}
}

// Flatten rewrites Text in place as the elements, each followed by a comma, with
// no white space.
func (a *Array) Flatten() {
	if len(a.Ends) == 0 {
		return
	}
	a.Text[len(a.Text)-1] = ','
	if a.spaced {
		a.Text, a.spaced = AppendCompact(a.Text[:0], a.Text), false
		for i, at := 0, 0; at < len(a.Text); i++ {
			at = Skip(a.Text, at) + 1
			a.Ends[i] = uint32(at)
		}
	}
}

// Peek skips white space and returns the next byte, or 0 at the end.
func (s *Scanner) Peek() byte {
	for ; s.pos < len(s.data); s.pos++ {
		if c := s.data[s.pos]; c > ' ' || !isSpace(c) {
			return c
		}
		s.spaced = true
	}
	return 0
}

// Skip returns the offset just past the value at data[at], which is known to be valid.
func Skip(data []byte, at int) int {
	s := Scanner{data: data, pos: at}
	s.value(0)
	return s.pos
}

// AppendCompact appends valid JSON text to dst, less the white space between
// its tokens. dst may be text[:0].
func AppendCompact(dst, text []byte) []byte {
	for at := 0; at < len(text); {
		end := at + 1
		if text[at] == '"' {
			end = Skip(text, at)
		}
		if !isSpace(text[at]) {
			dst = append(dst, text[at:end]...)
		}
		at = end
	}
	return dst
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (s *Scanner) value(depth int) {
	switch c := s.Peek(); {
	case c == '"':
		s.str()
	case c != '[' && c != '{':
		s.scalar()
	case depth == MaxDepth:
		s.fail(ErrTooDeep)
	case c == '[':
		for more := s.open('[', ']'); more; more = s.next(']') {
			s.value(depth + 1)
		}
	default:
		for more := s.open('{', '}'); more; more = s.next('}') {
			s.key()
			s.value(depth + 1)
		}
	}
}

// open enters an array or object and reports whether it has any content.
func (s *Scanner) open(opener, closer byte) bool {
	return s.expect(opener) && !s.accept(closer)
}

// next steps over a comma and reports true, or over closer and reports false.
func (s *Scanner) next(closer byte) bool {
	if s.pos < len(s.data) && s.data[s.pos] == ',' {
		s.pos++
		return true
	}
	if s.accept(',') {
		return true
	}
	s.expect(closer)
	return false
}

func (s *Scanner) key() []byte {
	if s.Peek() != '"' {
		s.unexpected()
		return nil
	}
	start := s.pos
	s.str()
	key := s.data[start:s.pos]
	s.expect(':')
	return key
}

func (s *Scanner) accept(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *Scanner) expect(c byte) bool {
	ok := s.accept(c)
	if !ok {
		s.unexpected()
	}
	return ok
}

func (s *Scanner) str() {
	for s.pos++; s.err == nil; {
		s.pos = plainEnd(s.data, s.pos)
		switch {
		case s.pos < len(s.data) && s.data[s.pos] == '"':
			s.pos++
			return
		case s.pos < len(s.data) && s.data[s.pos] == '\\':
			s.escape()
		default:
			s.unexpected()
		}
	}
}

func (s *Scanner) escape() {
	s.pos++
	rest := s.data[s.pos:]
	switch {
	case len(rest) > 0 && unescaped[rest[0]] != 0:
		s.pos++
	case len(rest) > 4 && rest[0] == 'u' && hex4(rest[1:]) >= 0:
		s.pos += 5
	default:
		s.unexpected()
	}
}

// plainEnd returns the offset of the first quote, backslash or control
// character at or after at, or len(data). It tests eight bytes at a time.
func plainEnd(data []byte, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(data); at += 8 {
		w := binary.LittleEndian.Uint64(data[at:])
		special := ((w ^ ones*'"') - ones) | ((w ^ ones*'\\') - ones) | (w - ones*' ')
		if special &= ^w & highs; special != 0 {
			return at + bits.TrailingZeros64(special)/8
		}
	}
	for at < len(data) && data[at] != '"' && data[at] != '\\' && data[at] >= ' ' {
		at++
	}
	return at
}

var bareWords = [][]byte{
	[]byte("null"), []byte("true"), []byte("false"),
	[]byte("NaN"), []byte("Infinity"), []byte("-Infinity"),
}

func (s *Scanner) scalar() {
	start := s.pos
	if s.number() {
		return
	}
	for _, word := range bareWords {
		if bytes.HasPrefix(s.data[start:], word) {
			s.pos = start + len(word)
			return
		}
	}
	s.unexpected()
}

func (s *Scanner) number() bool {
	s.skipByte('-')
	if !s.skipByte('0') && !s.digits() {
		return false
	}
	if s.skipByte('.') && !s.digits() {
		return false
	}
	if s.skipByte('e') || s.skipByte('E') {
		_ = s.skipByte('+') || s.skipByte('-')
		return s.digits()
	}
	return true
}

func (s *Scanner) skipByte(c byte) bool {
	if s.pos < len(s.data) && s.data[s.pos] == c {
		s.pos++
		return true
	}
	return false
}

func (s *Scanner) digits() bool {
	start, at := s.pos, s.pos
	for at < len(s.data) && s.data[at]-'0' < 10 {
		at++
	}
	s.pos = at
	return at > start
}

func (s *Scanner) unexpected() {
	if s.pos >= len(s.data) {
		s.fail(errTruncated)
		return
	}
	s.fail(fmt.Errorf("invalid JSON at byte %d: unexpected %q", s.pos+1, s.data[s.pos:s.pos+1]))
}

func (s *Scanner) fail(err error) {
	if s.err == nil {
		s.err, s.errPos = err, s.pos
	}
	s.pos = len(s.data)
}
