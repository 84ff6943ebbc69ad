package topology

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// document returns the map at the top of the file, free of aliases, merge keys
// and repeated keys. It returns nil after a mistake that leaves nothing to read.
func (r *reader) document(raw []byte) *yaml.Node {
	start := Pos{r.file, 1}
	if len(raw) > MaxFileSize {
		r.problems.Addf(start, "the file is over the limit of %d MiB; keep data in files of its own", MaxFileSize>>20)
		return nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		r.problems.Addf(start, "cannot decode the file: %v; save it as UTF-8", err)
		return nil
	}
	if r.dialect.Rewrite != nil {
		text = r.dialect.Rewrite(r.file, text)
	}
	documents, err := decode(text)
	if err != nil {
		r.syntaxError(text, err)
		return nil
	}
	if len(documents) == 0 {
		r.problems.Addf(start, "the file is empty; a topology needs at least one entry under spouts")
		return nil
	}
	if len(documents) > 1 {
		r.problems.Addf(r.pos(documents[1]), "a second YAML document starts here; a file holds one topology, so remove the ---")
		r.gaps.add(nil, "spouts") // They may be in the other document.
	}
	root := r.expand(documents[0].Content[0])
	if root != nil && root.Kind != yaml.MappingNode {
		r.problems.mismatch(r.pos(root), "the topology", describeNode(root), "a map with the keys: "+list(topologyKeys))
		return nil
	}
	return root
}

// decode returns up to two documents, as a second is already one too many.
func decode(text []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); len(documents) < 2; {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}

var errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

func (r *reader) syntaxError(text []byte, err error) {
	lines := slices.Collect(bytes.Lines(text))
	index := faultyLine(lines)
	line := string(lines[index])
	indent := strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
	cause := errorPrefix.ReplaceAllString(err.Error(), "")

	switch pos := (Pos{r.file, index + 1}); {
	case !utf8.ValidString(line):
		r.problems.Addf(pos, "this line is not valid UTF-8; save the file as UTF-8")
	case strings.Contains(indent, "\t"):
		r.problems.Addf(pos, "this line is indented with a tab, which YAML forbids; use spaces")
	default:
		r.problems.Addf(pos, `invalid YAML: %s; check indentation, brackets and quotes, `+
			`and quote text that holds ": " or starts with a symbol such as *`, cause)
	}
}

// faultyLine returns the index of the first line by which decoding fails as it
// does for all the lines. The library's own number is often that of the
// enclosing block, sometimes off by one and sometimes missing.
func faultyLine(lines [][]byte) int {
	failure := func(count int) string {
		// The library words errors differently for a block that starts on line 1.
		text := append([]byte("\n"), bytes.Join(lines[:count], nil)...)
		if _, err := decode(text); err != nil {
			return err.Error()
		}
		return ""
	}
	whole := failure(len(lines))
	return sort.Search(len(lines)-1, func(i int) bool { return failure(i+1) == whole })
}
