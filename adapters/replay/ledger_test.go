package replay

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

var boom = &tuple.Failure{Place: `bolt "b" task 2`, Reason: "boom"}

// numbered returns n rows of at least width bytes, at offsets from first.
func numbered(first, n, width int) tuple.Records {
	records := tuple.Records{Partition: "in.txt"}
	for i := first; i < first+n; i++ {
		text := fmt.Sprintf("%d", i)
		records.Append(tuple.Row(text + strings.Repeat(" ", width) + ","))
		records.Originals.Append(tuple.Row(text))
		records.Offsets = append(records.Offsets, int64(i))
	}
	return records
}

// scribble makes any use of a recycled chunk show.
func scribble(c *chunk) { clear(c.Data) }

func emitAll(l *ledger, records tuple.Records) (e tuple.Emission) {
	l.admit(&chunk{Records: records})
	l.takeFresh(&e, records.Len())
	return e
}

func outcomes(ids []uint64, failure *tuple.Failure) (all []tuple.Outcome) {
	for _, id := range ids {
		all = append(all, tuple.Outcome{MessageID: id, Failure: failure})
	}
	return all
}

func TestBackOffDoublesUpToItsCap(t *testing.T) {
	for failures, want := range map[int]time.Duration{1: firstDelay, 2: 2 * firstDelay, 5: 16 * firstDelay, 10: maxDelay, 9999: maxDelay} {
		if got := backOff(failures); got != want {
			t.Errorf("after %d failures: %v, want %v", failures, got, want)
		}
	}
}

func TestSlowRecordsNeitherStallNorPinTheirChunks(t *testing.T) {
	l := newLedger(false, scribble)
	var slow []uint64
	for i := range 2 * ringSize {
		if !l.makeRoom() {
			t.Fatalf("stalled by %d slow records", len(slow))
		}
		e := emitAll(l, numbered(100*i, 100, 1000))
		slow = append(slow, e.MessageIDs[0])
		l.finish(outcomes(e.MessageIDs[1:], nil), time.Time{})
	}
	l.finish(outcomes(slow, nil), time.Time{})
	if l.held != 0 || l.pending != 0 {
		t.Errorf("%d bytes and %d records are left", l.held, l.pending)
	}
}

func TestOneHugeRecordLeavesRoom(t *testing.T) {
	l := newLedger(false, scribble)
	emitAll(l, numbered(0, 1, maxHeld))
	if !l.makeRoom() {
		t.Error("one record stalled the rest")
	}
}

func TestUnackedInputIsCapped(t *testing.T) {
	l := newLedger(false, scribble)
	admitted := 0
	for ; l.makeRoom() && admitted < 2*maxHeld; admitted += 1000 * 100 {
		emitAll(l, numbered(0, 1000, 100))
	}
	if admitted < maxHeld/2 || admitted > maxHeld {
		t.Errorf("admitted %d bytes, want about %d", admitted, maxHeld)
	}
}

// Whatever the order of outcomes, an id always carries the same row, is in
// flight at most once, and is emitted until it is acked and never after.
func TestRandomOutcomes(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		l, now := newLedger(false, scribble), time.Time{}
		rows, flying, acked := map[uint64]string{}, map[uint64]bool{}, map[string]bool{}
		var order []uint64
		launch := func(e *tuple.Emission) {
			for i, id := range e.MessageIDs {
				row := string(e.Row(i))
				if before, again := rows[id]; again && before != row || flying[id] || acked[row] {
					t.Fatalf("seed %d: id %x emitted wrongly as %q", seed, id, row)
				}
				rows[id], flying[id], order = row, true, append(order, id)
			}
		}
		const total = 3 * 4 * ringSize
		for read := 0; read < total || l.pending > 0; now = now.Add(firstDelay) {
			var fresh, retried, suspects tuple.Emission
			if l.current == nil && read < total {
				l.admit(&chunk{Records: numbered(read, 4, 0)})
				read += 4
			}
			if l.current != nil {
				l.takeFresh(&fresh, 1+random.IntN(4))
			}
			l.takeRetries(&retried, &suspects, 3, now)
			launch(&fresh)
			launch(&retried)
			launch(&suspects)
			for n := random.IntN(5); n > 0 && len(order) > 0; n-- {
				i := random.IntN(len(order))
				id := order[i]
				order[i], order = order[len(order)-1], order[:len(order)-1]
				failure := boom
				if random.IntN(4) > 0 {
					failure, acked[rows[id]] = nil, true
				}
				delete(flying, id)
				l.finish(outcomes([]uint64{id}, failure), now)
			}
		}
		if len(acked) != total || l.held != 0 || l.failed != 0 || l.hopeless != 0 {
			t.Errorf("seed %d: %d of %d acked; left: %d bytes, %d failed", seed, len(acked), total, l.held, l.failed)
		}
	}
}
