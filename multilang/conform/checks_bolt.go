package conform

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/polystorm/polystorm/multilang"
)

// echoes returns a check's body in which the values must come back as they are.
func echoes(values ...any) func(*session) {
	return func(s *session) {
		var orders []order
		var want []emit
		for i, value := range values {
			orders, want = append(orders, order{"echo", value}), append(want, emitOf(value, i))
		}
		s.process(orders...)
		s.expectEmits(want...)
		s.expectVerdicts(slices.Repeat([]verdict{acked}, len(values))...)
	}
}

func upTo(n int) (numbers []any) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

var boltChecks = []check{
	{name: "handshake: the pid file", role: bolt, only: Storm, run: func(s *session) {
		s.catchUp()
		if _, err := os.Stat(filepath.Join(s.probe.dir, filepath.Base(s.pid))); err != nil {
			s.fail("a file in pidDir named "+s.pid, err.Error())
		}
	}},
	{name: "framing: a message that arrives a byte at a time", role: bolt, run: func(s *session) {
		const text = "é😀\nend\n"
		s.catchUp()
		for _, b := range s.encode(order{"echo", text}) {
			s.probe.write([]byte{b})
			time.Sleep(time.Millisecond) // or the pipe would join the bytes again
		}
		s.awaitVerdicts()
		s.expectEmits(emitOf(text, 0))
	}},
	{name: "framing: a thousand tuples in one write", role: bolt, run: echoes(upTo(1000)...)},
	{name: "framing: a message larger than a pipe", role: bolt, run: echoes(strings.Repeat("a€😀", 1<<17))},
	{name: "values: numbers, booleans and null", role: bolt, run: echoes(0, -7, 1<<53-1, 0.1, raw("1.5E-7"), true, false, nil)},
	{name: "values: text", role: bolt, run: echoes("", "end", "a\nend\nb", "\"\\\t\r\x00", "é€😀\u2028", raw(`"\u00e9\ud83d\ude00\/"`))},
	{name: "values: lists and maps", role: bolt, run: echoes(raw(`[]`), raw(`{}`), raw(`[1,[2,[null]]]`), raw(`{"command":"sync","é":{"id":[1]}}`))},
	{name: "anchors: each emit to its own input", role: bolt, run: func(s *session) {
		s.process(order{"repeat", 2}, order{"repeat", 0}, order{"repeat", 3})
		s.expectEmits(emitOf(0, 0), emitOf(1, 0), emitOf(0, 2), emitOf(1, 2), emitOf(2, 2))
	}},
	{name: "anchors: none", role: bolt, run: func(s *session) {
		s.process(order{"echo", "a"}, order{"loose", "b"}, order{"echo", "c"})
		s.expectEmits(emitOf("a", 0), emitOf("b"), emitOf("c", 2))
	}},
	{name: "anchors: several inputs, held and acked later", role: joinBolt, run: func(s *session) {
		s.probe.write(s.encode(order{"hold", "a"}, order{"hold", "b"}))
		s.catchUp()
		s.expectVerdicts(unfinished, unfinished)
		s.process(order{"hold", "c"})
		s.expectEmits(emitOf([]string{"a", "b", "c"}, 0, 1, 2))
		s.expectVerdicts(acked, acked, acked)
	}},
	{name: "streams: a named one, in order with the default", role: bolt, run: func(s *session) {
		s.process(order{"echo", "a"}, order{"side", "b"}, order{"echo", "c"})
		s.expectEmits(emitOf("a", 0), emitOf("b", 1).on(sideStream), emitOf("c", 2))
	}},
	{name: "direct emits: no reply is awaited", role: bolt, run: func(s *session) {
		s.process(order{"direct", secondSink}, order{"direct", firstSink}, order{"echo", "a"})
		s.expectEmits(emitOf(secondSink, 0).to(secondSink), emitOf(firstSink, 1).to(firstSink), emitOf("a", 2))
	}},
	{name: "task ids: each reply reaches its emit, from behind other tuples", role: bolt, run: func(s *session) {
		s.process(order{"tasks", "a"}, order{"echo", "b"}, order{"tasks", "c"}, order{"tasks", "d"})
		s.expectTaskReports("a", "c", "d")
		s.expectVerdicts(acked, acked, acked, acked)
	}},
	{name: "verdicts: acks and fails", role: bolt, run: func(s *session) {
		s.process(order{"repeat", 0}, order{"fail", nil}, order{"fail", nil}, order{"repeat", 0})
		s.expectVerdicts(acked, failed, failed, acked)
	}},
	{name: "exceptions: the tuple fails, and the bolt goes on", role: bolt, needs: "exceptions", run: func(s *session) {
		s.process(order{"echo", "a"}, order{"raise", "no such product"}, order{"echo", "b"})
		s.expectEmits(emitOf("a", 0), emitOf("b", 2))
		s.expectVerdicts(acked, failed, acked)
		s.await(`an "error" that mentions "no such product"`, func() bool {
			return strings.Contains(strings.Join(s.errors, "\n"), "no such product")
		})
	}},
	{name: "ticks: told from tuples", role: bolt, run: func(s *session) {
		s.tick()
		s.process(order{"echo", "a"})
		s.expectEmits(emitOf("tick"), emitOf("a", 0))
	}},
	{name: "heartbeats: answered, and kept from the component", role: bolt, run: func(s *session) {
		s.catchUp()
		s.catchUp()
		echoes("a")(s)
	}},
	{name: "commands: an unknown one is counted", role: bolt, only: Batch, run: func(s *session) {
		s.command(`{"command":"unheard-of","member":[1]}` + "\nend\n")
		echoes("a")(s)
	}},
	{name: "logs: text and level", role: bolt, run: func(s *session) {
		const text = "two\nend\nlines, é"
		s.process(order{"log", text})
		s.awaitLog(logLine(warn, text))
	}},
	{name: "stdout: printing leaves the protocol whole", role: bolt, needs: "guarded-stdout", run: func(s *session) {
		s.process(order{"print", "noise"}, order{"print", "end"}, order{"print", strings.Repeat("{", 1<<16)}, order{"echo", "a"})
		s.expectEmits(emitOf("a", 3))
		s.expectVerdicts(acked, acked, acked, acked)
	}},
	{name: "shutdown: a bolt exits with status 0", role: bolt, only: Batch, run: shutsDown},
	{name: "EOF: a bolt exits", role: bolt, run: exitsAtEOF},
}

// expectTaskReports checks that the probe logged where each of the values went.
func (s *session) expectTaskReports(values ...string) {
	for _, value := range values {
		n := slices.IndexFunc(s.emits, func(e emit) bool { return e.value == asJSON(value) })
		if n < 0 {
			s.fail("an emit of "+asJSON(value), "none")
		}
		prefix := logLine(info, value+" went to ")
		reports := func(line string) bool { return strings.HasPrefix(line, prefix) }
		s.await("a log message of where "+value+" went", func() bool { return slices.ContainsFunc(s.logs, reports) })
		if s.failure == nil {
			tasks := strings.TrimPrefix(s.logs[slices.IndexFunc(s.logs, reports)], prefix)
			s.expect("the tasks of "+value, canonical(tasks), asJSON([]any{taskOf(n)}))
		}
	}
}

func shutsDown(s *session) {
	s.catchUp()
	s.probe.write([]byte(multilang.BatchShutdown))
	s.expect("after shutdown", s.awaitExit(), "exit status 0")
}

func exitsAtEOF(s *session) {
	s.catchUp()
	s.probe.closeInput()
	s.awaitExit()
}
