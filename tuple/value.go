package tuple

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/polystorm/polystorm/tuple/scan"
)

// A Row is one encoded tuple: see Rows.
type Row []byte

// Cut returns the first value of a row that has one, and the rest of the row.
func (r Row) Cut() (Value, Row) {
	end := scan.Skip(r, 0)
	return Value(r[:end]), r[end+1:]
}

// Value returns value i of a row of arity values.
func (r Row) Value(i, arity int) Value {
	for range i {
		_, r = r.Cut()
	}
	if i == arity-1 {
		return Value(r[:len(r)-1])
	}
	v, _ := r.Cut()
	return v
}

// A Value is the JSON text of one value, as its emitter wrote it.
type Value []byte

// Text returns a string's UTF-8 bytes. They may share v's memory.
func (v Value) Text() ([]byte, error) {
	if len(v) == 0 || v[0] != '"' {
		return nil, v.isNot("a string")
	}
	return scan.Unquote(v, nil), nil
}

// Int returns an integer that fits in 64 bits.
func (v Value) Int() (int64, error) {
	n, err := strconv.ParseInt(string(v), 10, 64)
	if err != nil {
		return 0, v.isNot("a 64-bit integer")
	}
	return n, nil
}

// Float returns a number, NaN and the infinities included.
func (v Value) Float() (float64, error) {
	f, err := strconv.ParseFloat(string(v), 64)
	if err != nil {
		return 0, v.isNot("a 64-bit float")
	}
	return f, nil
}

// Decode stores the value in into, as encoding/json does.
func (v Value) Decode(into any) error { return json.Unmarshal(v, into) }

func (v Value) isNot(what string) error {
	if len(v) == 0 {
		return fmt.Errorf("the tuple has no such value to read as %s", what)
	}
	return fmt.Errorf("the value %.60s is not %s", []byte(v), what)
}
