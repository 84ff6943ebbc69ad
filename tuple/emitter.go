package tuple

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple/pace"
	"github.com/polystorm/polystorm/tuple/scan"
)

// An Emitter gathers single tuples into emissions. Add a tuple's values in
// order, then finish it with Emit:
//
//	out.Text(word).Int(count).Emit()
//	out.String(line).On("rejects").Emit()
//
// A value that cannot be encoded fails the tuple's tree, and is reported. An
// Emitter belongs to the goroutine that was handed it.
type Emitter struct {
	out      Output
	gathered Emission
	// anchor is the inputs that tuples now emitted descend from.
	anchor Span
	// next describes the tuple whose values stand at the end of gathered.Data.
	next      shape
	messageID uint64
	defect    error
	emitted   int
}

// shape is what the tuples of one emission have in common.
type shape struct {
	stream  string // empty for the default stream
	direct  topology.TaskID
	arity   int
	tracked bool
}

// flushBytes bounds what an Emitter gathers, however much one input fans out.
const flushBytes = 128 << 10

// ErrInvalidUTF8 is the defect of an emission whose text is not UTF-8.
var ErrInvalidUTF8 = errors.New("its text is not valid UTF-8; decode it with the right encoding, or send binary data as base64")

// ErrTooLarge is the defect of a tuple of more than MaxSize bytes.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB; split it, or send a reference to the data", MaxSize>>20)

// Text adds a string, given as UTF-8 bytes.
func (e *Emitter) Text(text []byte) *Emitter {
	if !utf8.Valid(text) {
		e.defect = ErrInvalidUTF8
	}
	return e.added(scan.AppendQuoted(e.gathered.Data, text))
}

// String adds a string.
func (e *Emitter) String(text string) *Emitter { return e.Text([]byte(text)) }

// Int adds an integer.
func (e *Emitter) Int(n int64) *Emitter { return e.added(strconv.AppendInt(e.gathered.Data, n, 10)) }

// Value adds a value taken from an input, unchanged.
func (e *Emitter) Value(v Value) *Emitter {
	s := scan.New(v)
	s.Value()
	if s.End(); s.Err() != nil {
		e.defect = s.Err()
	} else if !utf8.Valid(v) {
		e.defect = ErrInvalidUTF8
	}
	return e.added(scan.AppendCompact(e.gathered.Data, v))
}

// Any adds whatever encoding/json can encode.
func (e *Emitter) Any(v any) *Emitter {
	text, err := json.Marshal(v)
	if err != nil {
		e.defect = err
		return e.added(e.gathered.Data)
	}
	return e.Value(text)
}

func (e *Emitter) added(data []byte) *Emitter {
	e.gathered.Data = append(data, ',')
	e.next.arity++
	return e
}

// On sends the tuple on a named stream.
func (e *Emitter) On(stream string) *Emitter {
	e.next.stream = stream
	return e
}

// To sends the tuple to one task, which subscribes with the direct grouping.
func (e *Emitter) To(task topology.TaskID) *Emitter {
	e.next.direct = task
	return e
}

// Track asks, in a spout, for an Outcome with the given id.
func (e *Emitter) Track(messageID uint64) *Emitter {
	e.next.tracked, e.messageID = true, messageID
	return e
}

// Emit finishes the tuple. In a bolt it is anchored to the input being processed.
func (e *Emitter) Emit() {
	g := &e.gathered
	if len(g.Data)-g.Start(g.Len()) > MaxSize {
		e.defect = ErrTooLarge
	}
	if e.next.stream == "" {
		e.next.stream = topology.DefaultStream
	}
	if e.defect != nil || e.next != (shape{g.Stream, g.Direct, g.Arity, len(g.MessageIDs) > 0}) {
		e.flush()
		g.Stream, g.Direct, g.Arity, g.Defect = e.next.stream, e.next.direct, e.next.arity, e.defect
	}
	g.EndRow()
	e.emitted++
	if e.next.tracked {
		g.MessageIDs = append(g.MessageIDs, e.messageID)
	} else if last := len(g.Anchors) - 1; last >= 0 && g.Anchors[last].Inputs == e.anchor {
		g.Anchors[last].End++
	} else {
		g.Anchors = append(g.Anchors, Anchor{g.Len(), e.anchor})
	}
	e.next, e.defect = shape{}, nil
	if g.Defect != nil || len(g.Data) >= flushBytes || g.Len() >= 4*pace.Max {
		e.flush()
	}
}

// flush hands over the finished tuples, and keeps the values of an unfinished one.
func (e *Emitter) flush() {
	g := &e.gathered
	if g.Len() == 0 {
		return
	}
	end := g.Start(g.Len())
	unfinished := g.Data[end:]
	g.Data = g.Data[:end]
	e.out.Emit(g)
	g.Reset()
	g.Data = append(g.Data, unfinished...)
}

// discard drops the values of a tuple that was begun and never emitted.
func (e *Emitter) discard() {
	if e.next != (shape{}) {
		g := &e.gathered
		g.Data, e.next, e.defect = g.Data[:g.Start(g.Len())], shape{}, nil
	}
}
