package replay

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode/utf8"
)

// A deadLetter is one line of the dead-letter file. It has the record as Text
// if that is UTF-8, as Base64 if not, and not at all if it was too large to hold.
type deadLetter struct {
	File   string  `json:"file"`
	Line   int64   `json:"line"`
	Reason string  `json:"reason"`
	Text   *string `json:"text,omitempty"`
	Base64 []byte  `json:"base64,omitempty"`
}

// writeDeadLetters makes a single Write, as each one waits for the disk.
func writeDeadLetters(w io.Writer, records []*record) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, r := range records {
		letter := deadLetter{File: r.partition, Line: r.offset, Reason: r.reason()}
		if !utf8.Valid(r.original) {
			letter.Base64 = r.original
		} else if r.original != nil {
			letter.Text = new(string(r.original))
		}
		if err := encoder.Encode(letter); err != nil {
			return err
		}
	}
	_, err := w.Write(lines.Bytes())
	return err
}
