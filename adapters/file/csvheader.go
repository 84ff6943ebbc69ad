package file

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxPreamble is the number of rows in which a header is looked for.
const maxPreamble = 20

// maxHeaderSize stops a quote that is never closed from swallowing a whole file.
const maxHeaderSize = 64 << 10

var (
	usualDelimiters = []string{",", ";", "\t", "|"}
	// separatorHint is the first line by which a file tells Excel its delimiter.
	separatorHint = regexp.MustCompile(`^"?(?i:sep)=([^"])"?$`)
)

// A header is one way to read a row as the names of columns.
type header struct {
	dialect
	line  int64
	names []string
}

// filled counts the names that are not empty.
func filled(names []string) (n int) {
	for _, name := range names {
		if name != "" {
			n++
		}
	}
	return n
}

// readings is one row as each possible delimiter would split it.
type readings []header

// widest returns the reading with the most names.
func (r readings) widest() header {
	return slices.MaxFunc(r, func(a, b header) int { return filled(a.names) - filled(b.names) })
}

// holding returns the widest reading that has all the fields.
func (r readings) holding(fields []string) (header, bool) {
	r = slices.DeleteFunc(slices.Clone(r), func(h header) bool { return len(h.missing(fields)) > 0 })
	if len(r) == 0 {
		return header{}, false
	}
	return r.widest(), true
}

func (h header) missing(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return slices.Contains(h.names, field) })
}

// A preamble is the rows at the top of a CSV file, where the delimiter is not
// yet known and a title may stand above the header. Its errors start with a line number.
type preamble struct {
	delimiters []string
	rows       []readings // those that are not blank
	text       []byte     // of a row that is not complete
	start      int64      // the line that text starts on
}

func newPreamble(delimiter string) preamble {
	if delimiter == "" {
		return preamble{delimiters: usualDelimiters}
	}
	return preamble{delimiters: []string{delimiter}}
}

// takeHint reports whether l is a separator hint, which it obeys unless the
// delimiter is already settled.
func (p *preamble) takeHint(l *line) bool {
	if l.number != 1 {
		return false
	}
	hint := separatorHint.FindSubmatch(l.text)
	if hint != nil && len(p.delimiters) > 1 {
		p.delimiters = []string{string(hint[1])}
	}
	return hint != nil
}

// add takes a line, and reports whether that added a row.
func (p *preamble) add(l *line) (bool, error) {
	if p.takeHint(l) {
		return false, nil
	}
	if l.defect != nil && len(p.rows) == 0 {
		return false, fmt.Errorf("%d: %w", l.number, l.defect)
	}
	if l.number == 1 && hasBareCR(l.text) {
		return false, fmt.Errorf("%d: %w", l.number, errBareCR)
	}
	if len(p.text) == 0 {
		p.start = l.number
	}
	p.text = append(p.text, l.text...)
	row, blank, complete := p.read()
	if !complete {
		if p.text = append(p.text, '\n'); len(p.text) > maxHeaderSize {
			return false, p.checkClosed()
		}
		return false, nil
	}
	if p.text = nil; !blank {
		p.rows = append(p.rows, row)
	}
	return !blank, nil
}

func (p *preamble) read() (all readings, blank, complete bool) {
	for _, delimiter := range p.delimiters {
		d := dialect{delimiter: []byte(delimiter)}
		count := bytes.Count(p.text, d.delimiter)
		d.padded = count > 0 && count == bytes.Count(p.text, []byte(delimiter+" "))
		row := csvRow{dialect: d}
		if row.addLine(p.text); row.inQuotes && row.defect == nil {
			return nil, false, false
		}
		blank = blank || row.isBlank()
		reading := header{dialect: d, line: p.start}
		if row.defect == nil {
			reading.names = row.names()
		}
		all = append(all, reading)
	}
	return all.lessTornQuotes(), blank, true
}

// lessTornQuotes drops the readings that split inside quotes, if there is one that does not.
func (r readings) lessTornQuotes() readings {
	torn := func(h header) bool { return strings.Contains(strings.Join(h.names, ""), `"`) }
	if slices.ContainsFunc(r, func(h header) bool { return len(h.names) > 1 && !torn(h) }) {
		return slices.DeleteFunc(r, torn)
	}
	return r
}

// checkClosed is for the end of the file.
func (p *preamble) checkClosed() error {
	if len(p.text) > 0 {
		return fmt.Errorf("%d: %w", p.start, errOpenQuote)
	}
	return nil
}

func (p *preamble) isFull() bool { return len(p.rows) >= maxPreamble }

// find returns the first row that names all the fields. p must have a row.
func (p *preamble) find(fields []string) (header, error) {
	nearest := p.rows[0].widest()
	for _, row := range p.rows {
		if h, found := row.holding(fields); found {
			return h, h.checkDistinct(fields)
		}
		if h := row.widest(); len(h.missing(fields)) < len(nearest.missing(fields)) {
			nearest = h
		}
	}
	return header{}, fmt.Errorf("%d: the header has no column %s, only %s; correct outputs or delimiter, "+
		"or set header: false if this row is data", nearest.line, list(nearest.missing(fields)), list(nearest.names))
}

func (h header) checkDistinct(fields []string) error {
	for _, field := range fields {
		if slices.Contains(h.names[slices.Index(h.names, field)+1:], field) {
			return fmt.Errorf("%d: two columns are named %q; rename one, or list only the others in outputs", h.line, field)
		}
	}
	return nil
}

// guessFields returns the names in the first row, unless there is reason to
// doubt that it is the header or how to split it. p must have a row.
func (p *preamble) guessFields() ([]string, error) {
	first := p.rows[0].widest()
	fields := first.names[:first.namedWidth()]
	if err := cmp.Or(p.checkNotTitle(), p.checkOneDelimiter()); err != nil {
		return nil, fmt.Errorf("%d: %w", first.line, err)
	}
	if len(fields) == 0 {
		return nil, fmt.Errorf("%d: the header names no columns; name them in outputs, and set header: false", first.line)
	}
	if unnamed := slices.Index(fields, ""); unnamed >= 0 {
		return nil, fmt.Errorf("%d: column %d has no name; give it one, or leave it out with outputs: %s",
			first.line, unnamed+1, list(fields))
	}
	if number := slices.IndexFunc(fields, isNumber); number >= 0 {
		return nil, fmt.Errorf("%d: this row has the number %s, so it may be data; if so set header: false and name the "+
			"columns in outputs, and if it is the header set outputs: %s", first.line, fields[number], list(fields))
	}
	return fields, nil
}

var isNumber = regexp.MustCompile(`^[-+]?\d+([.,]\d+)?$`).MatchString

// namedWidth is the number of columns, less unnamed ones at the end.
func (h header) namedWidth() int {
	width := len(h.names)
	for width > 0 && h.names[width-1] == "" {
		width--
	}
	return width
}

func (p *preamble) checkNotTitle() error {
	var wider []header
	width := filled(p.rows[0].widest().names)
	for _, row := range p.rows[1:] {
		if h := row.widest(); filled(h.names) > width {
			wider = append(wider, h)
		}
	}
	if len(wider) < 2 || 2*len(wider) < len(p.rows) {
		return nil
	}
	likely := readings(wider).widest()
	return fmt.Errorf("this row has fewer values than those below, so it may be a title; name the columns in outputs, "+
		"and rows above them are skipped: if line %d is the header, set outputs: %s", likely.line, list(likely.names))
}

func (p *preamble) checkOneDelimiter() error {
	var splitting []string
	for _, h := range p.rows[0] {
		if len(h.names) > 1 {
			splitting = append(splitting, fmt.Sprintf("%q", h.delimiter))
		}
	}
	if len(splitting) > 1 {
		return fmt.Errorf("the header could be split at %s; set delimiter to the right one", strings.Join(splitting, " or "))
	}
	return nil
}

// list writes names as YAML would, leaving out empty ones.
func list(names []string) string {
	var quoted []string
	for _, name := range names {
		if name != "" {
			quoted = append(quoted, fmt.Sprintf("%.80q", name))
		}
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
