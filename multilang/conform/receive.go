package conform

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple/scan"
)

// This file holds the rules that both dialects share.

// members holds a message's members as they were written, less those that are null.
type members map[string]string

func membersOf(frame []byte) members {
	all, s := members{}, scan.New(frame)
	s.Members(func(key []byte) {
		name := string(bytes.Trim(key, `"`))
		if value := string(s.Value()); value != "null" {
			all[name] = value
		}
	})
	return all
}

// receive deals with one message. A broken rule fails the session; an error means
// that there was no message.
func (s *session) receive() error {
	frame, err := s.probe.frames.Next()
	if err != nil {
		return err
	}
	s.last = fmt.Sprintf("%.200s", bytes.ReplaceAll(bytes.TrimSpace(frame), []byte("\n"), []byte(`\n`)))
	written := membersOf(slices.Clone(frame))
	m, err := s.decoder.Decode(frame)
	switch {
	case err != nil:
		s.fail("a multilang message", err.Error())
	case m.Stray != nil || m.Command == "":
		s.refuse("nothing but messages on standard output")
	case (m.Command == multilang.Hello) != (s.pid == ""):
		s.refuse("its pid as the first message, and only then")
	case m.Command == multilang.Hello:
		s.pid, s.version = written["pid"], m.BatchVersion
	case m.Command == multilang.Log || m.Command == multilang.Error:
		s.receiveText(m, written)
	case s.dialect == Storm:
		s.receiveStorm(m, written)
	default:
		s.receiveBatch(m)
	}
	return nil
}

// refuse fails the session for the latest message.
func (s *session) refuse(expected string) { s.fail(expected, s.last) }

func (s *session) receiveText(m *multilang.Message, written members) {
	switch text := written["msg"]; {
	case text != "" && text[0] != '"':
		s.refuse(`a string as "msg"`)
	case m.Command == multilang.Error:
		s.errors = append(s.errors, m.Text)
	default:
		s.logs = append(s.logs, logLine(m.Level, m.Text))
	}
}

// Storm's log levels.
const (
	info = 2
	warn = 3
)

func logLine(level int, text string) string { return "level " + strconv.Itoa(level) + ": " + text }

// record keeps the tuples of an emission, replies if a reply is owed, and returns
// the tuples for the caller to add their anchors and ids.
func (s *session) record(e *multilang.Emission) []emit {
	switch {
	case e.Defect != nil:
		s.refuse("values that can be delivered, but: " + e.Defect.Error())
	case e.Stream != topology.DefaultStream && e.Stream != sideStream && e.Stream != directStream:
		s.refuse("a declared stream")
	case e.Arity != 1:
		s.refuse("one value in each tuple, as its streams declare")
	case (e.Stream == directStream) != (e.Direct != 0):
		s.refuse("a task on the direct stream, and on no other")
	}
	first := len(s.emits)
	var tasks []topology.TaskID
	for i := range e.Len() {
		written := string(bytes.TrimSuffix(e.Row(i), []byte(",")))
		s.emits = append(s.emits, emit{value: canonical(written), written: written, stream: e.Stream, direct: e.Direct})
		tasks = append(tasks, taskOf(first+i))
	}
	if e.Reply == multilang.TasksOfAll {
		tasks = slices.Compact(slices.Sorted(slices.Values(tasks)))
	}
	if e.Reply != multilang.NoReply {
		s.probe.write(multilang.AppendTaskIDs(nil, tasks))
	}
	return s.emits[first:]
}

// isOpen reports whether an input, given by its place, has been sent and not finished.
func (s *session) isOpen(input int) bool {
	return input >= 0 && input < len(s.verdicts) && s.verdicts[input] == unfinished
}

func (s *session) anchor(e *emit, input int) {
	if !s.isOpen(input) {
		s.refuse("anchors only to unfinished inputs, by the ids they came with")
	}
	e.anchors = append(e.anchors, input)
	slices.Sort(e.anchors)
}

func (s *session) judge(input int, v verdict) {
	if !s.isOpen(input) {
		s.refuse("one ack or fail for each input, by the id it came with")
		return
	}
	if slices.Contains(s.doomed, input) {
		v = failed
	}
	s.verdicts[input] = v
}
