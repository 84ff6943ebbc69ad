package conform

import (
	"slices"

	"github.com/polystorm/polystorm/multilang"
)

// optionalChecks cover what a full SDK adds to the protocol.
var optionalChecks = []check{
	{name: "values: integers of any size", role: bolt, needs: "big-integers", run: func(s *session) {
		const numbers = "[9007199254740993,-123456789012345678901234567890]"
		s.process(order{"echo", raw(numbers)})
		for _, e := range s.emits {
			s.expect("the value", e.written, numbers)
		}
		s.expectEmits(emitOf(raw(numbers), 0))
	}},
	{name: "values: NaN and the infinities", role: bolt, only: Batch, needs: "non-finite", run: echoes(raw("NaN"), raw("[Infinity,-Infinity]"), "NaN")},
	{name: "values: bytes", role: bolt, needs: "bytes", run: func(s *session) {
		s.process(order{"reverse", asBytes(0, 0xff, 'a', '\n')}, order{"echo", []any{asBytes()}})
		s.expectEmits(emitOf(asBytes('\n', 'a', 0xff, 0), 0), emitOf([]any{asBytes()}, 1))
	}},
	{name: "values: one that cannot be encoded fails its input alone", role: bolt, needs: "unencodable", run: func(s *session) {
		s.process(order{"echo", "a"}, order{"unencodable", nil}, order{"echo", "b"})
		s.expectEmits(emitOf("a", 0), emitOf("b", 2))
		s.expectVerdicts(acked, failed, acked)
	}},
	{name: "end of input: a bolt emits before it answers, each time", role: bolt, only: Batch, needs: "end-of-input", run: func(s *session) {
		s.command(multilang.BatchEnd)
		s.process(order{"echo", "a"})
		s.command(multilang.BatchEnd)
		s.expectEmits(emitOf("end"), emitOf("a", 0), emitOf("end"))
	}},
	{name: "end of input: a spout says so, and still gets outcomes", role: spout, only: Batch, needs: "end-of-input", script: []step{{Value: "a", ID: 1}}, run: func(s *session) {
		s.activate()
		s.grant(10)
		s.await(`"ended"`, func() bool { return s.ended })
		s.finish(acked, 0)
		s.expectHooks("activate", "ack 1")
		s.expect(`"ended" in the latest frame`, s.ended, true)
	}},
	{name: "shutdown: clean-up code runs", role: bolt, only: Batch, needs: "cleanup", run: func(s *session) {
		shutsDown(s)
		s.expectHooks("cleanup")
	}},
	{name: "process_batch: one call for a frame", role: batchBolt, needs: "process-batch", run: func(s *session) {
		s.process(order{"keep", "a"}, order{"keep", "b"})
		if s.dialect == Batch {
			s.expectEmits(emitOf([]string{"a", "b"}, 0, 1))
		} else {
			s.expectEmits(emitOf([]string{"a"}, 0), emitOf([]string{"b"}, 1))
		}
		s.expectVerdicts(acked, acked)
	}},
	{name: "process_batch: an exception fails the batch", role: batchBolt, only: Batch, needs: "process-batch", run: func(s *session) {
		s.process(order{"keep", "a"}, order{"keep", "raise"})
		s.process(order{"keep", "b"})
		s.expectVerdicts(failed, failed, acked)
	}},
	{name: "batching bolt: a full group is processed, and others wait", role: batchingBolt, needs: "batching-bolt", run: func(s *session) {
		s.probe.write(s.encode(order{"x", "a"}, order{"y", "b"}, order{"x", "c"}, order{"x", "d"}))
		s.await("the full group to be finished", func() bool { return s.verdicts[3] != unfinished })
		s.catchUp()
		s.expectEmits(emitOf([]string{"a", "c", "d"}, 0, 2, 3))
		s.expectVerdicts(acked, unfinished, acked, acked)
	}},
	{name: "batching bolt: an old group is processed unprompted", role: batchingBolt, needs: "batching-bolt", run: func(s *session) {
		s.process(order{"x", "a"})
		s.expectEmits(emitOf([]string{"a"}, 0))
	}},
	{name: "batching bolt: an exception fails one group", role: batchingBolt, needs: "batching-bolt", run: func(s *session) {
		s.process(slices.Repeat([]order{{"x", "raise"}, {"y", "a"}}, 3)...)
		s.expectVerdicts(failed, acked, failed, acked, failed, acked)
	}},
	{name: "batching bolt: the end of input takes what is left", role: batchingBolt, only: Batch, needs: "batching-bolt", run: func(s *session) {
		s.probe.write(s.encode(order{"x", "a"}, order{"x", "b"}))
		s.command(multilang.BatchEnd)
		s.expectEmits(emitOf([]string{"a", "b"}, 0, 1))
		s.expectVerdicts(acked, acked)
	}},
	{
		name: "reliable spout: a failed tuple is replayed as it was", role: reliableSpout, needs: "reliable-spout",
		script: []step{{Value: "a", ID: "x", Stream: sideStream}, {Value: "b", ID: "y"}},
		run: func(s *session) {
			s.activate()
			s.pull(2)
			s.finish(failed, 0)
			s.finish(acked, 1)
			s.pull(3)
			s.finish(acked, 2)
			a := emitOf("a").on(sideStream).withID()
			s.expectEmits(a, emitOf("b").withID(), a)
			s.expectHooks("activate", `fail "x"`, `ack "y"`, `ack "x"`)
		},
	},
	{name: "reliable spout: it gives up past its limit", role: reliableSpout, needs: "reliable-spout", script: []step{{Value: "a", ID: "x"}}, run: func(s *session) {
		s.activate()
		for attempt := range 2 {
			s.pull(attempt + 1)
			s.finish(failed, attempt)
		}
		s.expectHooks("activate", `fail "x"`, `fail "x"`, `give_up "x"`)
	}},
}

func asBytes(data ...byte) map[string][]byte {
	return map[string][]byte{"$polystorm.bytes": append([]byte{}, data...)}
}
