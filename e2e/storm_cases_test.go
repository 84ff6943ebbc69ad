//go:build linux

package e2e

import (
	"cmp"
	"encoding/json"
)

// A stockCase is one tuple from the source, and what the relay does with it.
type stockCase struct {
	Name string `json:"name"`
	// ID is the name, unless it is set. With null the tuple is untracked.
	ID     json.RawMessage `json:"id"`
	Stream string          `json:"stream,omitempty"`
	Value  json.RawMessage `json:"value"`
	// Children are emitted with the same value.
	Children []stockChild `json:"children"`
	// Ask has the task ids of its emits read. The rest take the stand-ins' fast paths.
	Ask bool `json:"ask"`
	// Fail has the relay fail the tuple, after its emits. It raises if its library survives that.
	Fail bool `json:"fail"`
	// Hold keeps the tuple for the next one of its Group, whose children are anchored to both.
	Hold  bool   `json:"hold"`
	Group string `json:"group"`
}

// A stockChild is one emit from the relay to the sink.
type stockChild struct {
	Stream string `json:"stream,omitempty"`
	// Loose leaves it unanchored, where the relay's class allows that.
	Loose bool `json:"loose"`
	// Fail has the sink fail it.
	Fail bool `json:"fail"`
}

var stockValues = []string{
	`null`, `true`, `false`, `0`, `-1`, `2147483648`, `9007199254740993`, `-123456789012345678901234567890`,
	`1.0`, `-0.0`, `0.1`, `1e-7`, `1.5e300`, `0.30000000000000004`, `3.141592653589793`,
	`""`, `"1"`, `"end"`, `"a\nend\nb"`, `"\"quoted\" \\ / \t\r\u0000\u001f"`, `"café 日本語 😀 \u2028"`,
	`[]`, `{}`, `[1, [2.5, [null, "x"]]]`, `{"z": 1, "a": {"": [true], "é": {}}}`,
	`{"command": "ack", "id": "1"}`, `{"$polystorm.bytes": "AAE="}`,
}

func stockCases() []stockCase {
	one := []stockChild{{}}
	cases := []stockCase{
		{Name: "no children"},
		{Name: "three children", Ask: true, Children: []stockChild{{}, {}, {}}},
		{Name: "the relay fails", Fail: true},
		{Name: "the relay emits, then fails", Children: one, Fail: true},
		{Name: "the neighbour of failures", Children: one},
		{Name: "one child of three fails", Children: []stockChild{{}, {Fail: true}, {}}},
		{Name: "an unanchored child fails", Children: []stockChild{{}, {Loose: true, Fail: true}}},
		{Name: "held for a child that is acked", Group: "acked", Hold: true},
		{Name: "held for a child that fails", Group: "failed", Hold: true},
		{Name: "a shared child is acked", Group: "acked", Children: one},
		{Name: "a shared child fails", Group: "failed", Children: []stockChild{{Fail: true}}},
		{Name: "named streams", Ask: true, Stream: "named", Children: []stockChild{{Stream: "named"}, {}}},
		{Name: "a child fails on a named stream", Children: []stockChild{{Stream: "named", Fail: true}}},
		{Name: "nobody reads the source's stream", Ask: true, Stream: "unread"},
		{Name: "nobody reads the relay's stream", Ask: true, Children: []stockChild{{Stream: "unread"}}},
		{Name: "direct emits", Ask: true, Stream: "direct", Children: []stockChild{{Stream: "direct"}, {}}},
		{Name: "a direct child fails", Children: []stockChild{{Stream: "direct", Fail: true}}},
		{Name: "untracked", ID: []byte(`null`), Children: one},
	}
	for _, id := range []string{`0`, `7`, `"7"`, `""`, `2.5`, `4294967296`} {
		cases = append(cases, stockCase{Name: "id " + id, ID: []byte(id), Children: one})
	}
	for _, value := range stockValues {
		cases = append(cases, stockCase{Name: "value " + value, Value: []byte(value), Children: one})
	}
	// Its ack shows that both sinks have had everything before it, tracked or not.
	cases = append(cases, stockCase{Name: "the last", Children: []stockChild{{Stream: "named"}}})

	for i := range cases {
		c := &cases[i]
		if c.ID == nil {
			c.ID, _ = json.Marshal(c.Name) // a string always encodes
		}
		c.Group = cmp.Or(c.Group, c.Name)
		c.Children = append([]stockChild{}, c.Children...) // never null
	}
	return cases
}
