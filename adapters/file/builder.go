package file

import (
	"bytes"

	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/scan"
)

// A builder adds records to a delivery. A format appends a record's values to
// Data, each with its comma, and then accepts or rejects the record.
type builder struct {
	*tuple.Records
	keepOriginals bool
}

func (b builder) addString(text []byte) { b.Data = append(scan.AppendQuoted(b.Data, text), ',') }

func (b builder) accept(line int64, original []byte) {
	if len(b.Data)-b.Start(b.Len()) > tuple.MaxSize {
		b.reject(line, original, errTooLarge)
		return
	}
	b.EndRow()
	b.Offsets = append(b.Offsets, line)
	if b.keepOriginals {
		b.Originals.Append(original)
	}
}

func (b builder) reject(line int64, original []byte, reason error) {
	b.Data = b.Data[:b.Start(b.Len())]
	b.Rejects = append(b.Rejects, tuple.Reject{Offset: line, Reason: reason.Error(), Original: bytes.Clone(original)})
}
