package file

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/polystorm/polystorm/tuple/scan"
)

var errNotObject = errors.New("the line is not a JSON object, so it has no members for outputs to pick; remove outputs to emit it whole")

// jsonlFormat emits the JSON value on each line, or chosen members of it.
type jsonlFormat struct {
	builder
	members  []string // nil to emit the whole value
	values   [][]byte // of the current line, by field
	absences *absences
}

func newJSONLFormat(b builder, fields []string, absences *absences) *jsonlFormat {
	f := &jsonlFormat{builder: b, absences: absences, values: make([][]byte, len(fields))}
	if !slices.Equal(fields, []string{recordField}) {
		f.members = fields
	}
	return f
}

func (f *jsonlFormat) take(l *line) error {
	defect := l.defect
	if defect == nil {
		if len(bytes.TrimSpace(l.text)) == 0 {
			return nil
		}
		defect = f.findValues(l.text)
	}
	if defect != nil {
		f.reject(l.number, l.raw, defect)
		return nil
	}
	f.absences.note(f.members, f.values)
	for _, value := range f.values {
		if value == nil {
			f.Data = append(f.Data, "null,"...)
		} else {
			f.Data = append(scan.AppendCompact(f.Data, value), ',')
		}
	}
	f.accept(l.number, l.raw)
	return nil
}

func (f *jsonlFormat) findValues(text []byte) error {
	clear(f.values)
	s := scan.New(text)
	picking := f.members != nil && s.Peek() == '{'
	if picking {
		s.Members(func(key []byte) { f.pick(scan.Unquote(key, nil), s.Value()) })
	} else {
		f.values[0] = s.Value()
	}
	switch s.End(); {
	case errors.Is(s.Err(), scan.ErrTooDeep):
		return fmt.Errorf("%w; flatten it", s.Err())
	case s.Err() != nil:
		return fmt.Errorf("%w; format jsonl needs one whole JSON value on each line", s.Err())
	case f.members != nil && !picking:
		return errNotObject
	}
	return nil
}

func (f *jsonlFormat) pick(key, value []byte) {
	for i, member := range f.members {
		if member == string(key) {
			f.values[i] = value
		}
	}
}

func (f *jsonlFormat) end() error {
	f.absences.report()
	return nil
}
