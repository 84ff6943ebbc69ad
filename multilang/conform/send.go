package conform

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
)

// This file says things to the probe, in the session's dialect.

const tickPeriod = 5 * time.Second

// An order is an input tuple, which tells a bolt what to do.
type order struct {
	action string
	value  any
}

// stormID returns the id of the nth input. Like Storm's own, it may be negative, and
// does not survive being taken for a floating-point number.
func stormID(n int) string {
	id := math.MaxInt64 - 7*int64(n)
	if n%2 == 1 {
		id = -id
	}
	return `"` + strconv.FormatInt(id, 10) + `"`
}

// encode numbers the orders as inputs, and returns the frames that carry them.
func (s *session) encode(orders ...order) (frames []byte) {
	batch := tuple.Batch{Origin: &feed, First: tuple.ID(len(s.verdicts))}
	for _, o := range orders {
		values := asJSON(o.action) + "," + asJSON(o.value)
		if s.dialect == Storm {
			frames = fmt.Appendf(frames, `{"id":%s,"comp":%q,"stream":%q,"task":%d,"tuple":[%s]}`+"\nend\n",
				stormID(len(s.verdicts)), feed.Component, feed.Stream, feed.Task, values)
		}
		batch.Append([]byte(values + ","))
		s.verdicts = append(s.verdicts, unfinished)
	}
	if s.dialect == Storm {
		return frames
	}
	s.owed++
	return multilang.AppendBatchTuples(nil, &batch, 0, batch.Len())
}

// process sends orders, and waits until every input so far is finished.
func (s *session) process(orders ...order) {
	s.probe.write(s.encode(orders...))
	s.awaitVerdicts()
}

func (s *session) awaitVerdicts() {
	s.await("an ack or fail of every input", func() bool { return !slices.Contains(s.verdicts, unfinished) })
	s.catchUp()
}

// command sends a command, and waits for its answer where one is due.
func (s *session) command(frame string) {
	s.probe.write([]byte(frame))
	if s.dialect == Storm {
		s.owed = s.answered // surplus syncs are allowed
	}
	s.owed++
	if s.dialect == Storm {
		s.await(fmt.Sprintf(`"sync" in answer to %s`, frameText(frame)), func() bool { return s.answered >= s.owed })
	} else if !s.role.isSpout() || frame == multilang.BatchPing {
		s.await(fmt.Sprintf(`"done":%d in answer to %s`, s.owed, frameText(frame)), func() bool { return s.answered == s.owed })
	}
}

func frameText(frame string) string { return frame[:len(frame)-len("\nend\n")] }

// either picks the frame for the session's dialect.
func (s *session) either(storm, batch string) string {
	if s.dialect == Storm {
		return storm
	}
	return batch
}

// catchUp waits until the probe has seen all that was sent.
func (s *session) catchUp() {
	if s.dialect == Batch || !s.role.isSpout() {
		s.command(s.either(multilang.Heartbeat, multilang.BatchPing))
	}
}

func (s *session) tick() {
	if s.dialect == Batch {
		s.command(multilang.BatchTick)
		return
	}
	s.openTick = multilang.TickID(0)
	s.probe.write(multilang.AppendStormTick(nil, s.openTick, tickPeriod))
}

func (s *session) activate() { s.command(s.either(multilang.StormActivate, multilang.BatchActivate)) }

func (s *session) deactivate() {
	s.command(s.either(multilang.StormDeactivate, multilang.BatchDeactivate))
}

func (s *session) grant(limit int) { s.command(string(multilang.AppendBatchNext(nil, uint64(limit)))) }

// pull has a spout emit until it has emitted n tuples in all.
func (s *session) pull(n int) {
	expected := fmt.Sprintf("%d emits", n)
	if s.dialect == Batch {
		s.grant(n)
		s.await(expected, func() bool { return len(s.emits) >= n })
		return
	}
	for s.failure == nil && len(s.emits) < n {
		s.command(multilang.StormNext)
		if time.Now().After(s.probe.deadline) {
			s.failure = &Failure{Expected: expected, Seen: fmt.Sprintf("%d before the timeout; its last message was %s", len(s.emits), s.last)}
		}
	}
}

// finish tells a spout what became of some of its emits, given by their places.
func (s *session) finish(v verdict, places ...int) {
	var why *tuple.Failure
	if v == failed {
		why = &tuple.Failure{Place: `bolt "sink" task 3`, Reason: "failed by the suite"}
	}
	var outcomes []tuple.Outcome
	for _, n := range places {
		if n >= len(s.emits) || !s.emits[n].tracked {
			s.fail(fmt.Sprintf("emit %d to have an id", n), fmt.Sprint(itemOrNone(s.emits, n)))
			return
		}
		if id := s.emits[n].id; s.dialect == Storm {
			s.command(string(multilang.AppendStormOutcome(nil, []byte(id), v == failed)))
		} else {
			number, _ := strconv.ParseUint(id, 10, 64) // the suite wrote it
			outcomes = append(outcomes, tuple.Outcome{MessageID: number, Failure: why})
		}
	}
	if len(outcomes) > 0 {
		frame, _ := multilang.AppendBatchOutcomes(nil, outcomes)
		s.command(string(frame))
	}
	s.catchUp()
}

// idle asks for a tuple from a spout that has none.
func (s *session) idle() {
	s.command(s.either(multilang.StormNext, string(multilang.AppendBatchNext(nil, uint64(len(s.emits)+1)))))
	s.catchUp()
}
