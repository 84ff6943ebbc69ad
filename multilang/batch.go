package multilang

import (
	"strconv"
	"strings"

	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/scan"
)

// This file writes the host's side of batch frames. Each function appends one frame to dst.

// Commands without arguments.
const (
	BatchPing       = `{"command":"ping"}` + terminator
	BatchTick       = `{"command":"tick"}` + terminator
	BatchEnd        = `{"command":"end"}` + terminator
	BatchActivate   = `{"command":"activate"}` + terminator
	BatchDeactivate = `{"command":"deactivate"}` + terminator
	BatchShutdown   = `{"command":"shutdown"}` + terminator
)

// AppendBatchTuples appends rows lo to hi of b.
func AppendBatchTuples(dst []byte, b *tuple.Batch, lo, hi int) []byte {
	dst = appendOrigin(append(dst, `{"command":"tuples",`...), b.Origin)
	dst = strconv.AppendUint(append(dst, `,"first":`...), uint64(b.First)+uint64(lo), 10)
	dst = strconv.AppendInt(append(dst, `,"count":`...), int64(hi-lo), 10)
	dst = strconv.AppendInt(append(dst, `,"arity":`...), int64(len(b.Origin.Fields)), 10)
	if b.Suspect {
		dst = append(dst, `,"suspect":true`...)
	}
	dst = appendArray(append(dst, `,"values":`...), b.Data[b.Start(lo):b.Start(hi)])
	return append(dst, "}"+terminator...)
}

// AppendBatchNext appends a spout's leave to emit until it has emitted limit tuples in all.
func AppendBatchNext(dst []byte, limit uint64) []byte {
	dst = strconv.AppendUint(append(dst, `{"command":"next","limit":`...), limit, 10)
	return append(dst, "}"+terminator...)
}

// AppendBatchOutcomes appends the leading outcomes that share a fate, and
// returns how many those are.
func AppendBatchOutcomes(dst []byte, outcomes []tuple.Outcome) ([]byte, int) {
	why := outcomes[0].Failure
	if why == nil {
		dst = append(dst, `{"command":"ack","ids":[`...)
	} else {
		dst = scan.AppendQuoted(append(dst, `{"command":"fail","reason":`...), []byte(strings.ToValidUTF8(why.String(), "?")))
		dst = append(dst, `,"ids":[`...)
	}
	n := 0
	for n < len(outcomes) && outcomes[n].Failure == why {
		first, count := outcomes[n].MessageID, uint64(0)
		for n < len(outcomes) && outcomes[n] == (tuple.Outcome{MessageID: first + count, Failure: why}) {
			n, count = n+1, count+1
		}
		dst = append(strconv.AppendUint(dst, first, 10), ',')
		dst = append(strconv.AppendUint(dst, count, 10), ',')
	}
	return append(closeArray(dst), "}"+terminator...), n
}
