package file

import (
	"bytes"
	"errors"

	"github.com/polystorm/polystorm/tuple"
)

var (
	errAfterQuote = errors.New(`text follows the quote that closes a value; write a quote inside a value as ""`)
	errOpenQuote  = errors.New(`a quote opens a value here and is never closed; write a quote inside a value as ""`)
)

// A dialect is how one CSV file separates its values.
type dialect struct {
	delimiter []byte
	// padded says that spaces after a delimiter are layout, as in "a, b, c".
	padded bool
}

// A csvRow parses one row, a line at a time. It allocates nothing once warm,
// and unlike encoding/csv can wait in the middle of a row for a file to grow.
type csvRow struct {
	dialect
	cells     tuple.Rows // plain text, not JSON
	inQuotes  bool       // so the row goes on in the next line
	hasQuotes bool
	defect    error
}

func (r *csvRow) reset() {
	r.cells.Reset()
	r.inQuotes, r.hasQuotes, r.defect = false, false, nil
}

func (r *csvRow) addLine(text []byte) {
	text = bytes.TrimSuffix(text, []byte("\r")) // Python's csv module can end lines in two
	for more := true; more; {
		if !r.inQuotes {
			text = r.openCell(text)
		}
		quoted := r.inQuotes
		if quoted {
			if text = r.addQuoted(text); r.inQuotes {
				return
			}
		}
		var plain []byte
		plain, text, more = bytes.Cut(text, r.delimiter)
		if !quoted {
			r.cells.Data = append(r.cells.Data, plain...)
		} else if len(bytes.TrimSpace(plain)) > 0 {
			r.defect = errAfterQuote
		}
		r.cells.EndRow()
	}
}

// openCell steps over a cell's padding and opening quote.
func (r *csvRow) openCell(text []byte) []byte {
	if r.padded {
		text = bytes.TrimLeft(text, " ")
	}
	if len(text) > 0 && text[0] == '"' {
		r.inQuotes, r.hasQuotes = true, true
		return text[1:]
	}
	return text
}

// addQuoted adds text up to the closing quote, and returns what follows that.
func (r *csvRow) addQuoted(text []byte) []byte {
	for {
		quote := bytes.IndexByte(text, '"')
		if quote < 0 {
			r.cells.Data = append(append(r.cells.Data, text...), '\n')
			return nil
		}
		if quote+1 == len(text) || text[quote+1] != '"' {
			r.cells.Data, r.inQuotes = append(r.cells.Data, text[:quote]...), false
			return text[quote+1:]
		}
		r.cells.Data, text = append(r.cells.Data, text[:quote+1]...), text[quote+2:]
	}
}

// isBlank is true of an empty line and of a spreadsheet's empty row, such as
// ",,". A lone "" is how a row of one empty value is written, so it is not blank.
func (r *csvRow) isBlank() bool {
	return len(bytes.TrimSpace(r.cells.Data)) == 0 && (!r.hasQuotes || r.cells.Len() > 1)
}

// name returns cell i as the name of a column.
func (r *csvRow) name(i int) []byte { return bytes.TrimSpace(r.cells.Row(i)) }

func (r *csvRow) names() []string {
	names := make([]string, r.cells.Len())
	for i := range names {
		names[i] = string(r.name(i))
	}
	return names
}
