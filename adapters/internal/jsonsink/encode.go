package jsonsink

import (
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/scan"
)

// An encoder writes tuples as JSON objects keyed by field name, one a line.
// It remembers the text that goes before each value, by origin.
type encoder map[*tuple.Origin][][]byte

func (e encoder) appendLines(dst []byte, batch *tuple.Batch) []byte {
	keys := e.keys(batch.Origin)
	for i := range batch.Len() {
		dst = append(dst, '{')
		rest := batch.Row(i)
		for field, key := range keys {
			value := tuple.Value(rest[:len(rest)-1]) // the last needs no scanning
			if field < len(keys)-1 {
				value, rest = rest.Cut()
			}
			dst = append(append(dst, key...), value...)
		}
		dst = append(dst, '}', '\n')
	}
	return dst
}

func (e encoder) keys(origin *tuple.Origin) [][]byte {
	keys, known := e[origin]
	if known {
		return keys
	}
	for i, field := range origin.Fields {
		var key []byte
		if i > 0 {
			key = append(key, ',')
		}
		keys = append(keys, append(scan.AppendQuoted(key, []byte(field)), ':'))
	}
	e[origin] = keys
	return keys
}
