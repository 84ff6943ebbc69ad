package flux

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/polystorm/polystorm/topology"
)

// readProperties reads the filter file, if there is one.
func (l *loader) readProperties() (ok bool) {
	if l.Filter == "" {
		return true
	}
	var err error
	if l.properties, err = readProperties(l.Filter); err != nil {
		l.problems.Addf(topology.Pos{File: l.Filter}, "cannot read the properties: %v; give --filter a file of key=value lines", err)
	}
	return err == nil
}

func readProperties(path string) (map[string]string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	parser := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	parsed, err := parser.LoadBytes([]byte(joinSurrogates(decode(raw))))
	if err != nil {
		return nil, err
	}
	return parsed.Map(), nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns a file's text as UTF-8, with lines that end in LF. Java
// prescribes Latin-1 for properties, but editors write Unicode.
func decode(raw []byte) string {
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(raw) {
		unmarked = charmap.ISO8859_1.NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), raw) // It replaces what it cannot decode.
	return lineEnds.Replace(string(text))
}

var surrogatePair = regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

// joinSurrogates decodes the pairs of escapes that Java writes for characters
// such as emoji. The library would take each half alone, and lose both.
func joinSurrogates(text string) string {
	return surrogatePair.ReplaceAllStringFunc(text, func(pair string) (character string) {
		_ = json.Unmarshal([]byte(`"`+pair+`"`), &character) // The pattern admits only valid JSON.
		return character
	})
}
