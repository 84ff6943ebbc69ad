package conform

import (
	"fmt"
	"slices"
	"strings"
)

// longScript has far more tuples than any check gives credit for.
var longScript = slices.Repeat([]step{{Value: "a"}}, 1000)

var spoutChecks = []check{
	{name: "spout: activate, idle calls and deactivate", role: spout, run: func(s *session) {
		s.activate()
		s.idle()
		s.deactivate()
		s.catchUp()
		s.expectHooks("activate", "deactivate")
		s.expectEmits()
	}},
	{
		name: "spout: streams, direct emits and tracking", role: spout,
		script: []step{{Value: "a"}, {Value: "b", ID: 1}, {Value: "c", ID: 2, Stream: sideStream}, {Value: "d", ID: 3, Stream: directStream, Task: secondSink}, {Value: "e"}},
		run: func(s *session) {
			s.activate()
			s.pull(5)
			s.expectEmits(emitOf("a"), emitOf("b").withID(), emitOf("c").on(sideStream).withID(), emitOf("d").to(secondSink).withID(), emitOf("e"))
		},
	},
	{
		name: "spout: ids come back with their types, in any order", role: spout,
		script: []step{{Value: "a", ID: 7}, {Value: "b", ID: "7"}, {Value: "c", ID: 0}, {Value: "d", ID: ""}, {Value: "e", ID: 7}},
		run: func(s *session) {
			s.activate()
			s.pull(5)
			s.finish(failed, 3)
			s.finish(acked, 1, 2, 0)
			s.finish(failed, 4)
			s.expectHooks("activate", `fail ""`, `ack "7"`, "ack 0", "ack 7", "fail 7")
		},
	},
	{name: "spout: outcomes while deactivated", role: spout, script: []step{{Value: "a", ID: 1}}, run: func(s *session) {
		s.activate()
		s.pull(1)
		s.deactivate()
		s.finish(acked, 0)
		s.expectHooks("activate", "deactivate", "ack 1")
	}},
	{name: "spout: task ids", role: spout, script: []step{{Value: "a", Ask: true}, {Value: "b", ID: 1, Ask: true}}, run: func(s *session) {
		s.activate()
		s.pull(2)
		s.expectTaskReports("a", "b")
	}},
	{name: "credit: a spout stops when it runs out", role: spout, only: Batch, script: longScript, run: func(s *session) {
		s.activate()
		s.settle()
		s.expectEmits()
		for _, limit := range []int{10, 200} {
			s.pull(limit)
			s.settle()
			// The protocol lets a spout go a little past its limit.
			if len(s.emits) > 2*limit {
				s.fail(fmt.Sprintf("about %d emits", limit), fmt.Sprint(len(s.emits)))
			}
		}
	}},
	{name: "credit: none is used before activate", role: spout, only: Batch, script: longScript, run: func(s *session) {
		s.grant(10)
		s.settle()
		s.expectEmits()
		s.activate()
		s.await("10 emits", func() bool { return len(s.emits) >= 10 })
	}},
	{name: "shutdown: a spout exits with status 0", role: spout, only: Batch, run: shutsDown},
	{name: "EOF: a spout exits", role: spout, run: func(s *session) {
		s.activate()
		s.idle()
		exitsAtEOF(s)
	}},
}

// expectHooks checks the spout's log of the calls that it got.
func (s *session) expectHooks(want ...string) {
	var got []string
	for _, line := range s.logs {
		if call, ok := strings.CutPrefix(line, logLine(info, "called ")); ok {
			got = append(got, call)
		}
	}
	s.expect("its calls", strings.Join(got, ", "), strings.Join(want, ", "))
}

// settle gives a spout in batch frames several chances to emit what it should not.
func (s *session) settle() {
	for range 20 {
		s.catchUp()
	}
}
