package multilang

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/valyala/fastjson"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// maxEmptyTuples limits the tuples of no values in a frame, which its size does not.
const maxEmptyTuples = 1 << 20

// decodeEmit decodes Storm's emit.
func (d *Decoder) decodeEmit(env envelope) {
	if env.get("tuple") != nil {
		env.failf(`"tuple" must be an array`)
		return
	}
	d.values.Flatten()
	e := d.addEmission(env, 0, 1, len(d.values.Ends))
	if env.flag("need_task_ids", true) && e.Direct == 0 {
		e.Reply = TasksOfAll
	}

	anchor := func(id *fastjson.Value) {
		text := id.GetStringBytes()
		if text == nil {
			text = id.MarshalTo(nil)
		}
		e.Anchors = append(e.Anchors, tuple.Anchor{End: 1, Inputs: inputNamed(text)})
	}
	if v := env.get("anchors"); v != nil && v.Type() != fastjson.TypeArray {
		anchor(v)
		return
	}
	for _, id := range env.array("anchors") {
		anchor(id)
	}
}

// decodeBatch decodes a batch frame.
func (d *Decoder) decodeBatch(env envelope) {
	m := &d.message
	m.Done, m.Ended, m.Text = uint64(env.integer("done", 0)), env.flag("ended", false), env.display("reason")
	env.spans("acks", func(s tuple.Span) { m.Acks = append(m.Acks, s) })
	env.spans("fails", func(s tuple.Span) { m.Fails = append(m.Fails, s) })

	d.values.Flatten()
	used, empty := 0, 0
	for _, group := range env.array("emits") {
		env := envelope{group, env.err}
		count, arity := env.integer("count", 1), env.integer("arity", 0)
		if arity == 0 {
			if empty += count; empty > maxEmptyTuples {
				env.failf("it has more than %d tuples of no values; send them in several frames", maxEmptyTuples)
				return
			}
		} else if count > (len(d.values.Ends)-used)/arity {
			env.failf(`"emits" describes more values than "values" has`)
			return
		}
		decodeGroup(env, d.addEmission(env, used, count, arity))
		used += count * arity
	}
	if used < len(d.values.Ends) {
		env.failf(`"values" has more values than "emits" describes`)
	}
}

func decodeGroup(env envelope, e *Emission) {
	count := e.Len()
	e.Suspect = env.flag("suspect", false)
	if string(env.object.GetStringBytes("task_ids")) == "each" {
		e.Reply = TasksOfEach
	} else if env.flag("task_ids", false) {
		e.Reply = TasksOfAll
	}
	if defect := env.display("defect"); defect != "" {
		e.Defect = errors.New(defect)
	}
	if first := env.integer("first_id", -1); first >= 0 {
		for i := range count {
			e.MessageIDs = append(e.MessageIDs, uint64(first+i))
		}
	}
	env.spans("anchors", func(s tuple.Span) { e.Anchors = append(e.Anchors, tuple.Anchor{End: count, Inputs: s}) })

	ends := env.array("ends")
	if len(ends) > 0 && len(e.Anchors) > 0 {
		env.failf(`an emit may have "anchors" or "ends", not both`)
	}
	input, previous := tuple.ID(env.integer("from", 0)), 0
	for _, v := range ends {
		end := env.natural("ends", v)
		if end < previous || end > count {
			env.failf(`"ends" must not fall, or pass "count"`)
			return
		}
		if end > previous {
			e.Anchors = append(e.Anchors, tuple.Anchor{End: end, Inputs: tuple.Only(input)})
		}
		input, previous = input+1, end
	}
}

// addEmission adds count tuples to the message, made of the values from first on.
// Their text stays in the frame.
func (d *Decoder) addEmission(env envelope, first, count, arity int) *Emission {
	m := &d.message
	m.Emits = slices.Grow(m.Emits, 1)[:len(m.Emits)+1]
	e := &m.Emits[len(m.Emits)-1]
	e.Reset()
	e.Reply = NoReply
	e.Stream, e.Direct, e.Arity = topology.DefaultStream, topology.TaskID(env.task()), arity
	if env.get("stream") != nil {
		e.Stream = d.intern(env.text("stream"))
	}

	e.Data, e.Ends = nil, slices.Grow(e.Ends, count)[:count]
	if count*arity == 0 {
		clear(e.Ends)
		return e
	}
	all := tuple.Rows{Data: d.values.Text, Ends: d.values.Ends}
	start := uint32(all.Start(first))
	for i := range e.Ends {
		e.Ends[i] = all.Ends[first+(i+1)*arity-1] - start
	}
	e.Data = all.Data[start : start+e.Ends[count-1]]
	if !utf8.Valid(e.Data) {
		e.Defect = tuple.ErrInvalidUTF8
	}
	return e
}
