package tuple

import "context"

// A Source is input that can be read again, such as files or a Kafka topic: a
// set of partitions, each a sequence of records at rising offsets. It only
// reads. Package replay makes a Spout of it, with acks and retries.
type Source interface {
	// Read passes one task's share of the input to deliver, as soon as it has
	// any, and returns nil at the end. It has a goroutine to itself and may block.
	//
	// deliver takes over the contents of the Records and leaves it empty, to be
	// filled again. It blocks while enough is in flight, and fails once ctx ends.
	Read(ctx context.Context, deliver func(*Records) error) error
}

// Records is a stretch of one partition.
type Records struct {
	// Partition is the name that messages use, such as a file's path.
	Partition string
	// Rows has a tuple for each record that could be decoded.
	Rows
	// Offsets has each row's place in the partition. In a file it is the line number.
	Offsets []int64
	// Originals is empty, or has each row's record as it was read. Only dead
	// letters need it.
	Originals Rows
	Rejects   []Reject
}

// A Reject is a record that cannot be made into a tuple.
type Reject struct {
	Offset int64
	// Reason gives the cause and the remedy.
	Reason string
	// Original is the record as it was read, or nil if it was too large to hold.
	Original []byte
}

// Reset empties r and keeps the memory of its rows.
func (r *Records) Reset() {
	r.Rows.Reset()
	r.Originals.Reset()
	r.Offsets, r.Rejects = r.Offsets[:0], nil
}
