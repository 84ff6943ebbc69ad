package multilang

import (
	"math"

	"github.com/polystorm/polystorm/tuple"
)

// A Command says what a child's message is for.
type Command string

// Storm's commands.
const (
	Emit    Command = "emit"
	Ack     Command = "ack"
	Fail    Command = "fail"
	Sync    Command = "sync"
	Log     Command = "log"
	Error   Command = "error"
	Metrics Command = "metrics"
	// Hello stands for the reply to the handshake, which has no command.
	Hello Command = "pid"
)

// The commands that batch frames add.
const (
	Ready Command = "ready"
	Batch Command = "batch"
	Abort Command = "abort"
	Tasks Command = "tasks"
)

// A Message is a child's message in either dialect. An emit, ack or fail is held
// as a batch of one. Its slices are valid until the next Decode or Reader.Next.
type Message struct {
	Command Command
	// Stray is text that shared the frame with the message.
	Stray []byte

	// BatchVersion, in Hello, is the version of batch frames accepted, or zero.
	BatchVersion int
	// RememberTasks, in Hello, says that the child may send Tasks.
	RememberTasks bool
	// Tuple, in Tasks, counts the tuples emitted before the one asked about.
	Tuple uint64
	// WholeBatches, in Ready, says that the bolt handles a frame in one call.
	WholeBatches bool

	// Emits, Acks and Fails take effect in that order.
	Emits       []Emission
	Acks, Fails []tuple.Span
	// ID is the text of the id in Storm's emit, ack or fail, or nil.
	ID []byte
	// Done, in Batch, counts the host's commands that the child has finished.
	Done uint64
	// Ended, in Batch, says that a spout has no more to emit.
	Ended bool

	// Text is the msg of Log, Error and Abort, the reason for Fails, or the name
	// of a metric.
	Text string
	// Level is Storm's log level: 0 for trace up to 4 for error.
	Level int
	// Value is added to a metric, or with Gauge replaces it. It is NaN if the
	// child sent something other than a number.
	Value float64
	Gauge bool
}

// An Emission is an emit, and the reply that the child awaits.
type Emission struct {
	tuple.Emission
	Reply Reply
}

// Reply says which task ids an emit asks for.
type Reply int

// The kinds of reply.
const (
	NoReply Reply = iota
	// TasksOfAll is the tasks that got any of the tuples.
	TasksOfAll
	// TasksOfEach is the tasks of each tuple in turn.
	TasksOfEach
)

// unknownID stands for an id that the host cannot have sent.
const unknownID tuple.ID = math.MaxInt64
