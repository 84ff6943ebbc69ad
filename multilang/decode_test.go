package multilang

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/polystorm/polystorm/tuple/scan"
)

// describe writes what is set in a message, and nothing else.
func describe(m *Message) string {
	parts := []string{string(m.Command)}
	add := func(set bool, format string, args ...any) {
		if set {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(m.Stray != nil, "stray=%q", m.Stray)
	add(m.BatchVersion != 0, "batch=%d", m.BatchVersion)
	for _, e := range m.Emits {
		add(true, "%s:", e.Stream)
		for i := range e.Len() {
			add(e.Defect == nil, "(%s)", e.Row(i))
		}
		add(e.Defect != nil, "defect")
		add(e.Direct != 0, "to=%d", e.Direct)
		add(len(e.Anchors) > 0, "anchors=%v", e.Anchors)
		add(len(e.MessageIDs) > 0, "ids=%v", e.MessageIDs)
		add(e.Reply != NoReply, "reply")
	}
	add(m.Command == Emit && m.ID != nil, "id=%s", m.ID)
	add(len(m.Acks) > 0, "acks=%v", m.Acks)
	add(len(m.Fails) > 0, "fails=%v", m.Fails)
	add(m.Text != "", "%q", m.Text)
	add(m.Command == Log, "level=%d", m.Level)
	add(m.Command == Metrics, "value=%v", m.Value)
	add(m.Done > 0, "done=%d", m.Done)
	return strings.Join(parts, " ")
}

var decodings = []struct{ frame, want string }{
	{`{"pid": 4711}`, `pid`},
	{`{"pid":1,"batch":1}`, `pid batch=1`},
	{`{"command":"sync","unknown":[{}]}`, `sync`},
	{`{"command":"emit","tuple":["a",1]}`, `emit default: ("a",1,) reply`},
	{`{"command":"emit"}`, `emit default: () reply`},
	{"{\"tuple\": [ \"a b\" ,\n {\"k\" : [1, 2]} ], \"command\": \"emit\", \"need_task_ids\": false}", `emit default: ("a b",{"k":[1,2]},)`},
	{`{"command":"emit","tuple":[1.0,1e-07,123456789012345678901234567890,NaN,-Infinity,"\u001b\ud800/"],"stream":"s","task":4}`,
		`emit s: (1.0,1e-07,123456789012345678901234567890,NaN,-Infinity,"\u001b\ud800/",) to=4`},
	{`{"command":"emit","tuple":[],"stream":null,"anchors":null,"task":0,"id":null}`, `emit default: () reply`},
	{`{"command":"emit","tuple":[],"stream":""}`, `emit : () reply`},
	{`{"command":"emit","tuple":[],"anchors":"7"}`, `emit default: () anchors=[{1 {7 8}}] reply`},
	{`{"command":"emit","tuple":[],"anchors":["7","-2",9]}`, `emit default: () anchors=[{1 {7 8}} {1 {0 0}} {1 {9 10}}] reply`},
	{`{"command":"emit","tuple":[],"id":[0, "x"]}`, `emit default: () reply id=[0, "x"]`},
	{"{\"command\":\"emit\",\"tuple\":[\"\xff\"]}", `emit default: defect reply`},
	{`{"command":"ack","id":"12"}`, `ack acks=[{12 13}]`},
	{`{"command":"fail","id":"oak"}`, `fail fails=[{9223372036854775807 9223372036854775808}]`},
	{`{"command":"log","msg":"a\nb","level":"x"}`, `log "a\nb" level=2`},
	{`{"command":"log","msg":{"k":1},"level":4}`, `log "{\"k\":1}" level=4`},
	{`{"command":"metrics","name":"n"}`, `metrics "n" value=1`},
	{`{"command":"metrics","name":"n","params":2.5}`, `metrics "n" value=2.5`},

	{`{"command":"batch","values":["a","b","c",1,2],"emits":[{"count":3,"arity":1,"from":10,"ends":[2,2,3]},{"stream":"s","arity":2,"anchors":[4,2,9,1]}],"acks":[10,3],"fails":[13,1],"reason":"no","done":5}`,
		`batch default: ("a",) ("b",) ("c",) anchors=[{2 {10 11}} {3 {12 13}}] s: (1,2,) anchors=[{1 {4 6}} {1 {9 10}}] acks=[{10 13}] fails=[{13 14}] "no" done=5`},
	{`{"command":"batch","values":[1,2],"emits":[{"count":2,"arity":1,"first_id":7}]}`, `batch default: (1,) (2,) ids=[7 8]`},

	{"Loading...\n{\"command\":\"sync\"}", `sync stray="Loading..."`},
	{`50%{"command":"emit","tuple":[1, 2]}`, `emit stray="50%" default: (1,2,) reply`},
	{"{\"command\":\"emit\",\"tuple\":[1, 2]}\ndone", `emit stray="done" default: (1,2,) reply`},
	{"{'a': 1} {\"values\": [1, 2]}\n{\"command\":\"sync\"}", `sync stray="{'a': 1} {\"values\": [1, 2]}"`},
	{"{\"pid\":3,\"msg\":\"hi\"}\n{\"pid\":3}", `pid stray="{\"pid\":3,\"msg\":\"hi\"}"`},
	{" \n", ``},
}

func TestDecode(t *testing.T) {
	var d Decoder // shared, to show that nothing carries over
	for _, c := range decodings {
		if m, err := d.Decode([]byte(c.frame)); err != nil {
			t.Errorf("%s: %v", c.frame, err)
		} else if got := describe(m); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.frame, got, c.want)
		}
	}
}

var refusals = []struct{ frame, want string }{
	{`hello`, `unexpected "h"`},
	{`[1]`, `unexpected "["`},
	{`{"tuple":[1]}`, `no "command"`},
	{`{"command":"emit","tuple":[1`, `ends too early`},
	{`{"command":"emit","tuple":[01]}`, `unexpected "1"`},
	{`{"command":"emit","tuple":"a"}`, `"tuple" must be an array`},
	{`{"command":"emit","tuple":[],"task":"4"}`, `"task" must be a whole number`},
	{`{"command":"emit","tuple":[],"need_task_ids":0}`, `must be true or false`},
	{`{"command":"emit","tuple":[` + strings.Repeat("[", 65) + strings.Repeat("]", 65) + `]}`, `more than 64 levels`},
	// Skipping what looks like stray text would lose an emit here.
	{`{"command":"emit","tuple":["a"` + "\n" + `{"command":"sync"}`, `is not multilang`},
	{`{"command":"emit","tuple":[]}` + "\n" + `{"command":"sync"}`, `is not multilang`},
	{`{"command":"batch","values":[1],"emits":[{"count":2,"arity":1}]}`, `more values than "values" has`},
	{`{"command":"batch","values":[1]}`, `more values than "emits" describes`},
	{`{"command":"batch","emits":[{"count":9007199254740992}]}`, `tuples of no values`},
	{`{"command":"batch","values":[1],"emits":[{"arity":1,"ends":[2]}]}`, `"ends" must not`},
	{`{"command":"batch","acks":[1]}`, `pairs`},
	{`{"command":"batch","acks":[-1,1]}`, `whole numbers`},
}

func TestDecodeRefuses(t *testing.T) {
	for _, c := range refusals {
		if _, err := new(Decoder).Decode([]byte(c.frame)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.frame, err, c.want)
		}
	}
}

// Whatever is accepted must be safe to hand to another child.
func FuzzDecode(f *testing.F) {
	for _, c := range append(decodings, refusals...) {
		f.Add([]byte(c.frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		m, err := new(Decoder).Decode(frame)
		if err != nil {
			return
		}
		for _, e := range m.Emits {
			for i := 0; i < e.Len() && e.Defect == nil; i++ {
				text, values := appendArray(nil, e.Row(i)), 0
				s := scan.New(text)
				s.Elements(func() { s.Value(); values++ })
				if s.End(); s.Err() != nil || values != e.Arity || !utf8.Valid(text) || strings.ContainsAny(string(text), "\r\n") {
					t.Fatalf("row %q of arity %d: %v", text, e.Arity, s.Err())
				}
			}
		}
	})
}
