package file

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/polystorm/polystorm/tuple"
)

// csvFormat emits chosen columns of each row, as strings.
type csvFormat struct {
	builder
	*spec
	top preamble

	// These are set once the header is found.
	columns []int    // by field
	names   []string // by column
	width   int      // of names, less unnamed columns at the end

	row      csvRow
	start    int64  // the line that row starts on
	original []byte // row's lines so far, if it has several
	defect   error  // of one of those lines
	tooLarge bool
}

func newCSVFormat(b builder, s *spec) *csvFormat {
	return &csvFormat{builder: b, spec: s, top: newPreamble(s.Delimiter)}
}

func (f *csvFormat) take(l *line) error {
	switch {
	case f.columns != nil:
	case f.Header:
		return f.seekHeader(l)
	case f.top.takeHint(l):
		return nil
	default:
		f.adopt(header{dialect: dialect{delimiter: []byte(f.top.delimiters[0])}, names: f.fields})
	}
	f.takeData(l)
	return nil
}

func (f *csvFormat) seekHeader(l *line) error {
	if added, err := f.top.add(l); !added {
		return err
	}
	h, err := f.top.find(f.fields)
	if err == nil {
		f.adopt(h)
	} else if h.names != nil || f.top.isFull() {
		return err
	}
	return nil
}

func (f *csvFormat) adopt(h header) {
	f.row.dialect, f.names, f.width, f.top = h.dialect, h.names, h.namedWidth(), preamble{}
	for _, field := range f.fields {
		f.columns = append(f.columns, slices.Index(h.names, field))
	}
}

func (f *csvFormat) takeData(l *line) {
	continued := f.row.inQuotes
	if !continued {
		f.row.reset()
		f.start, f.original, f.defect, f.tooLarge = l.number, f.original[:0], nil, false
	}
	f.row.addLine(l.text)
	f.defect = cmp.Or(f.defect, l.defect)
	if !continued && !f.row.inQuotes {
		f.finishRow(l.raw)
		return
	}
	if continued {
		f.original = append(f.original, f.charset.newline...)
	}
	f.original = append(f.original, l.raw...)
	if f.tooLarge = f.tooLarge || l.raw == nil || len(f.original) > tuple.MaxSize; f.tooLarge {
		// From here on the lines are read only to find the closing quote.
		f.row.cells.Reset()
		f.original, f.defect = nil, errTooLarge
	}
	if !f.row.inQuotes {
		f.finishRow(f.original)
	}
}

func (f *csvFormat) finishRow(original []byte) {
	defect := cmp.Or(f.defect, f.row.defect)
	if defect == nil {
		if f.row.isBlank() || f.repeatsHeader() {
			return
		}
		defect = f.checkWidth()
	}
	if defect != nil {
		f.reject(f.start, original, defect)
		return
	}
	for _, column := range f.columns {
		f.addString(f.row.cells.Row(column))
	}
	f.accept(f.start, original)
}

// repeatsHeader is true where files were joined, as by cat. With one column
// such a row is as likely to be data.
func (f *csvFormat) repeatsHeader() bool {
	if !f.Header || f.width == 1 || f.row.cells.Len() != len(f.names) {
		return false
	}
	for i, name := range f.names {
		if string(bytes.TrimPrefix(f.row.name(i), []byte(byteOrderMark))) != name {
			return false
		}
	}
	return true
}

// checkWidth lets a row leave out the unnamed columns at the end, but not fill them.
func (f *csvFormat) checkWidth() error {
	cells := &f.row.cells
	if cells.Len() >= f.width && cells.Len() <= len(f.names) && cells.Start(f.width) == len(cells.Data) {
		return nil
	}
	return fmt.Errorf("expected %d columns and found %d; put values that contain %q in double quotes, or set delimiter",
		f.width, cells.Len(), f.row.delimiter)
}

func (f *csvFormat) end() error {
	switch {
	case f.row.inQuotes:
		f.row.inQuotes = false
		f.reject(f.start, f.original, errOpenQuote)
	case len(f.top.rows) > 0:
		_, err := f.top.find(f.fields)
		return err
	}
	return f.top.checkClosed()
}
