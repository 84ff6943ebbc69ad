package multilang

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/valyala/fastjson"

	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/scan"
)

// A Decoder turns frames into messages. Its zero value is ready.
//
// Tuple values and ids must reach their destination as they were written, which
// fastjson cannot promise. So the scanner lifts those out of a frame, and fastjson
// parses the envelope that remains.
type Decoder struct {
	message Message
	parser  fastjson.Parser
	// envelopeText is the frame less the members below.
	envelopeText []byte
	// values is the tuple or values array.
	values scan.Array
	params []byte
	// names interns commands and streams, which repeat.
	names map[string]string
}

// largeEnvelope is the size past which a parser is not kept: they never shrink.
const largeEnvelope = 256 << 10

var errNoCommand = errors.New(`it has no "command"`)

// Decode decodes a frame, which it may change. A frame of only white space gives
// a message with no command.
func (d *Decoder) Decode(frame []byte) (*Message, error) {
	if len(d.envelopeText) > largeEnvelope || cap(d.values.Ends) > keptBuffer {
		*d = Decoder{}
	}
	m := &d.message
	*m = Message{Emits: m.Emits[:0], Acks: m.Acks[:0], Fails: m.Fails[:0]}
	if len(bytes.TrimSpace(frame)) == 0 {
		return m, nil
	}
	var excerpt [120]byte
	n := copy(excerpt[:], bytes.TrimSpace(frame))
	err := d.decode(frame)
	if err != nil {
		if text, stray, found := cutStray(frame); found {
			m.Stray, err = stray, d.decode(text)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("message %q is not multilang: %w", string(excerpt[:n]), err)
	}
	return m, nil
}

func (d *Decoder) decode(text []byte) error {
	if err := d.lift(text); err != nil {
		return err
	}
	root, err := d.parser.ParseBytes(d.envelopeText)
	if err != nil {
		return fmt.Errorf("%.100s", err.Error())
	}
	env, m := envelope{object: root, err: &err}, &d.message
	switch m.Command = Command(d.intern(env.text("command"))); m.Command {
	case "":
		if env.get("pid") == nil {
			return errors.Join(err, errNoCommand)
		}
		m.Command, m.BatchVersion, m.RememberTasks = Hello, env.integer("batch", 0), env.flag("remember_tasks", false)
	case Emit:
		d.decodeEmit(env)
	case Ack:
		m.Acks = append(m.Acks, inputNamed(m.ID))
	case Fail:
		m.Fails = append(m.Fails, inputNamed(m.ID))
	case Log, Error, Abort:
		m.Text, m.Level = env.display("msg"), env.lenientInteger("level", 2)
	case Metrics:
		m.Text, m.Value, m.Gauge = string(env.text("name")), metricValue(d.params), env.flag("gauge", false)
	case Tasks:
		m.Tuple = uint64(env.integer("tuple", 0))
	case Ready:
		m.WholeBatches = env.flag("whole", false)
	case Batch:
		d.decodeBatch(env)
	}
	return err
}

// lift checks the text and takes it apart.
func (d *Decoder) lift(text []byte) error {
	d.envelopeText = append(d.envelopeText[:0], '{')
	d.values = scan.Array{Ends: d.values.Ends[:0]}
	d.params, d.message.ID = nil, nil
	s := scan.New(text)
	s.Members(func(key []byte) {
		switch name := string(key); {
		case (name == `"tuple"` || name == `"values"`) && s.Peek() == '[':
			s.Array(&d.values)
		case name == `"id"`:
			d.message.ID = unlessNull(s.Value())
		case name == `"params"`:
			d.params = unlessNull(s.Value())
		default:
			if len(d.envelopeText) > 1 {
				d.envelopeText = append(d.envelopeText, ',')
			}
			d.envelopeText = append(append(append(d.envelopeText, key...), ':'), s.Value()...)
		}
	})
	s.End()
	d.envelopeText = append(d.envelopeText, '}')
	return s.Err()
}

func unlessNull(value []byte) []byte {
	if string(value) == "null" {
		return nil
	}
	return value
}

func (d *Decoder) intern(name []byte) string {
	known, ok := d.names[string(name)]
	if !ok {
		if len(d.names) == 0 || len(d.names) > 1000 {
			d.names = map[string]string{}
		}
		known = string(name)
		d.names[known] = known
	}
	return known
}

// metricValue reads params as Storm's counters do: null adds one.
func metricValue(params []byte) float64 {
	if params == nil {
		return 1
	}
	value, err := strconv.ParseFloat(string(params), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// inputNamed returns the input that an id of Storm's dialect names, quoted or
// not. Ticks and heartbeats have negative ids, and give the empty span.
func inputNamed(id []byte) tuple.Span {
	n, err := strconv.ParseInt(string(bytes.Trim(id, `"`)), 10, 64)
	switch {
	case err != nil:
		return tuple.Only(unknownID)
	case n < 0:
		return tuple.Span{}
	default:
		return tuple.Only(tuple.ID(n))
	}
}
