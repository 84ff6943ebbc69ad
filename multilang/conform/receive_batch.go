package conform

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// receiveBatch holds a probe to docs/batch-frames.md, even where the host would only warn.
func (s *session) receiveBatch(m *multilang.Message) {
	switch m.Command {
	case multilang.Metrics:
	case multilang.Ready:
		s.ready = true
	case multilang.Tasks:
		s.probe.write(multilang.AppendTaskIDs(nil, []topology.TaskID{taskOf(int(m.Tuple))}))
	case multilang.Batch:
		for i := range m.Emits {
			s.receiveGroup(&m.Emits[i])
		}
		s.eachInput(m.Acks, func(input int) { s.judge(input, acked) })
		s.eachInput(m.Fails, func(input int) { s.judge(input, failed) })
		if m.Done > s.owed {
			s.refuse(fmt.Sprintf(`"done" of at most %d, the number of commands sent`, s.owed))
		}
		s.answered, s.ended = max(s.answered, m.Done), m.Ended
	default:
		s.refuse(`emits, acks and fails in "batch" frames, and no other commands but those of Storm's for logs and metrics`)
	}
}

func (s *session) receiveGroup(e *multilang.Emission) {
	// The host refuses tuples that could not be encoded, and fails their anchors.
	if e.Defect != nil && !s.role.isSpout() && len(e.Anchors) > 0 {
		for _, a := range e.Anchors {
			s.eachInput([]tuple.Span{a.Inputs}, func(input int) { s.doomed = append(s.doomed, input) })
		}
		if e.Reply != multilang.NoReply {
			s.probe.write(multilang.AppendTaskIDs(nil, nil))
		}
		return
	}
	emits := s.record(e)
	for i, number := range e.MessageIDs {
		id := strconv.FormatUint(number, 10)
		if slices.ContainsFunc(s.emits, func(earlier emit) bool { return earlier.id == id }) {
			s.refuse("no id used twice")
		}
		emits[i].id, emits[i].tracked = id, true
	}
	start, end := 0, 0
	for _, a := range e.Anchors {
		if a.End != end {
			start, end = end, a.End
		}
		for i := start; i < end; i++ {
			s.eachInput([]tuple.Span{a.Inputs}, func(input int) { s.anchor(&emits[i], input) })
		}
	}
}

func (s *session) eachInput(spans []tuple.Span, visit func(int)) {
	for _, span := range spans {
		if int(span.End) > len(s.verdicts) {
			s.refuse("only the ids of inputs that were sent")
			return
		}
		for id := span.First; id < span.End; id++ {
			visit(int(id))
		}
	}
}
