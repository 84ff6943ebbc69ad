package conform

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// An emit is one tuple from the probe, in the same terms for both dialects.
type emit struct {
	// value is canonical JSON, and written is the JSON as the probe wrote it.
	value, written string
	stream         string
	direct         topology.TaskID
	// anchors holds inputs by their place, from 0, among those sent.
	anchors []int
	// id is what the probe put on the wire for a tracked tuple. Adapters may map their users' ids.
	id      string
	tracked bool
}

func emitOf(value any, anchors ...int) emit {
	return emit{value: canonical(asJSON(value)), stream: topology.DefaultStream, anchors: anchors}
}

func (e emit) on(stream string) emit {
	e.stream = stream
	return e
}

func (e emit) to(task topology.TaskID) emit {
	e.stream, e.direct = directStream, task
	return e
}

func (e emit) withID() emit {
	e.tracked = true
	return e
}

// String shows all that checks compare.
func (e emit) String() string {
	text := "[" + e.value + "]"
	if e.stream != topology.DefaultStream {
		text += fmt.Sprintf(" on stream %q", e.stream)
	}
	if e.direct != 0 {
		text += fmt.Sprintf(" to task %d", e.direct)
	}
	if len(e.anchors) > 0 {
		text += fmt.Sprintf(" anchored to inputs %v", e.anchors)
	}
	if e.tracked {
		text += " with an id"
	}
	return text
}

// taskOf returns where the suite says that the nth emit went. Neighbours differ, so
// that a reply given to the wrong emit shows.
func taskOf(n int) topology.TaskID { return firstSink + topology.TaskID(n%2) }

// A raw is JSON text to be sent as it stands.
type raw string

func asJSON(value any) string {
	if text, ok := value.(raw); ok {
		return string(text)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // the values are the suite's own
	}
	return strings.TrimSpace(text.String())
}

// canonical respells JSON so that equal values have equal text. It leaves alone what
// only multilang allows, such as NaN.
func canonical(text string) string {
	var value any
	if json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return asJSON(value)
}
