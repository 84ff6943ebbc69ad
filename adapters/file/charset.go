package file

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"
)

// A charset decodes one line at a time, so that a line with bad bytes can be
// put aside exactly as it was.
type charset struct {
	name     string
	encoding encoding.Encoding // nil for UTF-8, which needs only checking
	// These are as the encoding writes them.
	newline, carriageReturn []byte
	invalid                 error
}

func findCharset(label string) (charset, bool) {
	found, err := htmlindex.Get(label)
	if err != nil || found == encoding.Replacement {
		return charset{}, false
	}
	c := charset{encoding: found}
	c.name, _ = htmlindex.Name(found) // the index names all that it finds
	c.newline, c.carriageReturn = c.encode([]byte("\n")), c.encode([]byte("\r"))
	c.invalid = fmt.Errorf("the text is not valid %s; set encoding to the one the file was saved in, as in encoding: latin1", c.name)
	if c.name == "utf-8" {
		c.encoding = nil
	}
	return c, true
}

// encode returns nil for text that the encoding cannot write.
func (c *charset) encode(text []byte) []byte {
	raw, _ := c.encoding.NewEncoder().Bytes(text)
	return raw
}

// A decoder turns lines in a charset into UTF-8.
type decoder struct {
	charset
	transformer transform.Transformer // nil for UTF-8
	text        []byte
}

func newDecoder(c charset) decoder {
	if c.encoding == nil {
		return decoder{charset: c}
	}
	return decoder{charset: c, transformer: c.encoding.NewDecoder()}
}

// decode returns text that is valid until the next call. Even with an error it
// is good enough to find the quotes in.
func (d *decoder) decode(raw []byte) (text []byte, err error) {
	if d.transformer == nil {
		if !utf8.Valid(raw) {
			return raw, d.invalid
		}
		return raw, nil
	}
	d.text, _, err = transform.Append(d.transformer, d.text[:0], raw)
	// Decoders put U+FFFD for bad bytes. Only a real one encodes back to its source.
	if err != nil || bytes.Contains(d.text, []byte("\uFFFD")) && !bytes.Equal(d.encode(d.text), raw) {
		return d.text, d.invalid
	}
	return d.text, nil
}

const byteOrderMark = "\uFEFF"

var encodedMarks = map[string]string{"utf-8": byteOrderMark, "utf-16le": "\xff\xfe", "utf-16be": "\xfe\xff"}

// cutMark removes the byte-order mark from a first line. The mark of another
// encoding is an error, since every line after it would be misread.
func (c *charset) cutMark(raw []byte) ([]byte, error) {
	for name, mark := range encodedMarks {
		if rest, found := bytes.CutPrefix(raw, []byte(mark)); found && name == c.name {
			return rest, nil
		} else if found {
			return nil, fmt.Errorf("the file is marked as %s, not %s; set encoding: %s", name, c.name, name)
		}
	}
	return raw, nil
}
