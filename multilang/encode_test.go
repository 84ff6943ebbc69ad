package multilang

import (
	"strings"
	"testing"
	"time"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

func TestFramesToChildren(t *testing.T) {
	batch := &tuple.Batch{Origin: &tuple.Origin{Component: `a"b`, Task: 3, Stream: "default", Fields: []string{"w", "n"}}, First: 40}
	for _, row := range []string{`"x",1,`, `"y",2,`, `"z",3,`} {
		batch.Append(tuple.Row(row))
	}
	why := &tuple.Failure{Place: "here", Reason: "no"}
	outcomes := []tuple.Outcome{{MessageID: 4}, {MessageID: 5}, {MessageID: 9}, {MessageID: 6, Failure: why}}
	acks, n := AppendBatchOutcomes(nil, outcomes)
	fails, _ := AppendBatchOutcomes(nil, outcomes[n:])

	for want, got := range map[string][]byte{
		`{"id":"41","comp":"a\"b","stream":"default","task":3,"tuple":["y",2]}`:                                                AppendStormTuples(nil, batch, 1, 2),
		`{"command":"tuples","comp":"a\"b","stream":"default","task":3,"first":41,"count":2,"arity":2,"values":["y",2,"z",3]}`: AppendBatchTuples(nil, batch, 1, 3),
		`{"id":"-2","comp":"__system","stream":"__tick","task":-1,"tuple":[0.25]}`:                                             AppendStormTick(nil, TickID(0), 250*time.Millisecond),
		`{"command":"fail","id":[0,"a b"]}`:                                                                                    AppendStormOutcome(nil, []byte("[0,\n \"a b\"]"), true),
		`[]`:                                                                                                                   AppendTaskIDs(nil, nil),
		`[4,9]`:                                                                                                                AppendTaskIDs(nil, []topology.TaskID{4, 9}),
		`{"command":"ack","ids":[4,2,9,1]}`:                                                                                    acks,
		`{"command":"fail","reason":"here: no","ids":[6,1]}`:                                                                   fails,
	} {
		if text, whole := strings.CutSuffix(string(got), terminator); !whole || text != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
