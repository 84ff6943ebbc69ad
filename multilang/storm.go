package multilang

import (
	"strconv"
	"time"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/scan"
)

// This file writes what Storm writes. Each function appends whole frames to dst.

// Commands for a spout in Storm's dialect.
const (
	StormNext       = `{"command":"next","id":""}` + terminator
	StormActivate   = `{"command":"activate","id":""}` + terminator
	StormDeactivate = `{"command":"deactivate","id":""}` + terminator
)

// Heartbeat asks a bolt for a sync.
const Heartbeat = `{"id":"-1","comp":null,"stream":"__heartbeat","task":-1,"tuple":[]}` + terminator

// AppendStormTuples appends a frame for each of rows lo to hi of b.
func AppendStormTuples(dst []byte, b *tuple.Batch, lo, hi int) []byte {
	var scratch [128]byte
	origin := appendOrigin(scratch[:0], b.Origin)
	for i := lo; i < hi; i++ {
		dst = strconv.AppendUint(append(dst, `{"id":"`...), uint64(b.First)+uint64(i), 10)
		dst = append(append(append(dst, `",`...), origin...), `,"tuple":`...)
		dst = append(appendArray(dst, b.Row(i)), "}"+terminator...)
	}
	return dst
}

// TickID returns the id of a bolt's nth tick, as a child would write it back.
// Ids are distinct because adapters that batch keep their tuples by id.
func TickID(n uint64) string { return `"-` + strconv.FormatUint(n+2, 10) + `"` }

// AppendStormTick appends a tick.
func AppendStormTick(dst []byte, id string, period time.Duration) []byte {
	dst = append(append(append(dst, `{"id":`...), id...), `,"comp":"__system","stream":"__tick","task":-1,"tuple":[`...)
	return append(strconv.AppendFloat(dst, period.Seconds(), 'f', -1, 64), "]}"+terminator...)
}

// AppendStormOutcome appends a spout's ack or fail of an id, given as it was emitted.
func AppendStormOutcome(dst, id []byte, failed bool) []byte {
	if failed {
		dst = append(dst, `{"command":"fail","id":`...)
	} else {
		dst = append(dst, `{"command":"ack","id":`...)
	}
	return append(scan.AppendCompact(dst, id), "}"+terminator...)
}

// AppendTaskIDs appends the reply to an emit. Both dialects use it.
func AppendTaskIDs(dst []byte, tasks []topology.TaskID) []byte {
	dst = append(dst, '[')
	for _, task := range tasks {
		dst = append(strconv.AppendInt(dst, int64(task), 10), ',')
	}
	return append(closeArray(dst), terminator...)
}

func appendOrigin(dst []byte, o *tuple.Origin) []byte {
	dst = scan.AppendQuoted(append(dst, `"comp":`...), []byte(o.Component))
	dst = scan.AppendQuoted(append(dst, `,"stream":`...), []byte(o.Stream))
	return strconv.AppendInt(append(dst, `,"task":`...), int64(o.Task), 10)
}

// appendArray appends comma-terminated values as an array.
func appendArray(dst, values []byte) []byte { return closeArray(append(append(dst, '['), values...)) }

func closeArray(dst []byte) []byte {
	if last := len(dst) - 1; dst[last] == ',' {
		dst = dst[:last]
	}
	return append(dst, ']')
}
