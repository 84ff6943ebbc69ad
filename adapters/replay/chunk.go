package replay

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

// A chunk is one delivery from the source, held whole so that tracking its
// records takes no allocation or lookup of their own.
type chunk struct {
	tuple.Records
	serial  uint64
	emitted int    // rows below this have been emitted
	gone    []bool // by row: acked, or moved out into a record
	left    int    // rows not gone
}

// A message id is its chunk's serial number and its row.
const rowBits = 24

func (c *chunk) id(row int) uint64 { return c.serial<<rowBits | uint64(row) }

func splitID(id uint64) (serial uint64, row int) { return id >> rowBits, int(id & (1<<rowBits - 1)) }

func (c *chunk) start(serial uint64) {
	c.serial, c.emitted, c.left = serial, 0, c.Len()
	c.gone = slices.Grow(c.gone[:0], c.Len())[:c.Len()]
	clear(c.gone)
}

// size is the memory that the chunk occupies, however little of it is in use.
func (c *chunk) size() int {
	return cap(c.Data) + cap(c.Originals.Data) + 4*(cap(c.Ends)+cap(c.Originals.Ends)) + 8*cap(c.Offsets) + cap(c.gone)
}

// isSparse reports whether moving out the rows that are left would at least
// halve the memory held, going by their average size.
func (c *chunk) isSparse() bool {
	each := (len(c.Data)+len(c.Originals.Data))/c.Len() + recordOverhead
	return c.left*each <= c.size()/2
}

// copyOut returns a row as a record that shares no memory with the chunk.
func (c *chunk) copyOut(row int) *record {
	r := &record{id: c.id(row), partition: c.Partition, offset: c.Offsets[row], row: bytes.Clone(c.Row(row))}
	if c.Originals.Len() > 0 {
		r.original = append([]byte{}, c.Originals.Row(row)...)
	}
	return r
}

// A record is held on its own, because it failed or outstayed its chunk.
type record struct {
	id        uint64
	partition string
	offset    int64
	row       tuple.Row
	original  []byte // nil if unknown

	failures int
	failure  *tuple.Failure // the latest; nil for a reject
	reject   string
	due      time.Time // of the next attempt
}

// recordOverhead is about what a record and its map entry take, less their bytes.
const recordOverhead = 200

func (r *record) size() int { return len(r.row) + len(r.original) + recordOverhead }

func (r *record) reason() string {
	if r.failure == nil {
		return r.reject
	}
	return r.failure.String()
}

func (r *record) String() string {
	if r.failure == nil {
		return fmt.Sprintf("%s:%d: %s", r.partition, r.offset, r.reason())
	}
	return fmt.Sprintf("%s:%d: failed %d times, last in %s", r.partition, r.offset, r.failures, r.reason())
}
