package file

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/polystorm/polystorm/tuple"
)

var (
	errTooLarge = fmt.Errorf("the record is larger than the limit of %d MiB; split it", tuple.MaxSize>>20)
	errCutOff   = errors.New("the file was truncated in the middle of this line")
	errBareCR   = errors.New(`its lines end in a carriage return alone; convert it, as with tr '\r' '\n'`)
)

// A line is one line of a file, less its ending. It is only lent to a format.
type line struct {
	number int64
	raw    []byte // as in the file; nil if it was too long to keep
	text   []byte // as UTF-8, unless there is a defect
	defect error
}

// A format makes records of one file's lines. An error from it starts with a
// line number, and means that the rest of the file cannot be understood.
type format interface {
	take(*line) error
	// end is called after the last line.
	end() error
}

// A parser passes the lines of one file to a format, as its bytes arrive.
type parser struct {
	name     string
	splitter splitter
	decoder  decoder
	format   format
	line     line // the latest
}

func newParser(name string, c charset, f format) *parser {
	return &parser{name: name, splitter: splitter{newline: c.newline}, decoder: newDecoder(c), format: f}
}

// newParser returns a parser that adds the records of the file at path to out.
func (s *spec) newParser(path string, out *tuple.Records) *parser {
	b := builder{Records: out, keepOriginals: s.DeadLetter != ""}
	var f format = linesFormat{b}
	switch s.Format {
	case formatJSONL:
		f = newJSONLFormat(b, s.fields, s.absences)
	case formatCSV:
		f = newCSVFormat(b, s)
	}
	return newParser(s.paths.name(path), s.charset, f)
}

// feed takes the next bytes of the file.
func (p *parser) feed(data []byte) error {
	for {
		raw, rest, ok := p.splitter.next(data)
		if !ok {
			return nil
		}
		if err := p.take(raw, nil); err != nil {
			return err
		}
		data = rest
	}
}

// end takes a last line that has no newline, as having the given defect if any.
func (p *parser) end(defect error) error {
	if p.splitter.hasPartial() {
		if err := p.takeUnfinished(p.splitter.takePartial(), defect); err != nil {
			return err
		}
	}
	return p.named(p.format.end())
}

func (p *parser) takeUnfinished(raw []byte, defect error) error {
	if isWholeFile := p.line.number == 0; isWholeFile {
		text, _ := p.decoder.decode(raw)
		if string(text) == byteOrderMark {
			return nil
		}
		if hasBareCR(text) {
			return p.errorAhead(errBareCR)
		}
	}
	return p.take(raw, defect)
}

func hasBareCR(text []byte) bool { return bytes.ContainsRune(bytes.TrimRight(text, "\r"), '\r') }

func (p *parser) take(raw []byte, defect error) (err error) {
	l := &p.line
	if l.number == 0 {
		if raw, err = p.decoder.cutMark(raw); err != nil {
			return p.errorAhead(err)
		}
	}
	l.number++
	l.raw = bytes.TrimSuffix(raw, p.decoder.carriageReturn)
	l.text, l.defect = p.decoder.decode(l.raw)
	if raw == nil {
		l.defect = errTooLarge
	} else if defect != nil {
		l.defect = defect
	}
	return p.named(p.format.take(l))
}

// renumber makes the next line the first.
func (p *parser) renumber() { p.line.number = 0 }

// errorAhead places an error at the line being read.
func (p *parser) errorAhead(err error) error {
	return fmt.Errorf("%s:%d: %w", p.name, p.line.number+1, err)
}

func (p *parser) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s:%w", p.name, err)
}
