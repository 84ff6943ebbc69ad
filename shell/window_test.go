package shell

import (
	"testing"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

func rowsOfSize(n, size int) *tuple.Rows {
	rows := new(tuple.Rows)
	for range n {
		rows.Append(make([]byte, size))
	}
	return rows
}

// feed sends rows to a child that answers each chunk after cost per tuple, and
// returns the size of the last chunk.
func feed(w *window, rows *tuple.Rows, cost time.Duration) (size int) {
	now := w.answeredAt
	for range 20 {
		size = w.fit(rows, 0)
		w.add(size, rows.Start(size))
		w.endChunk(now)
		now = now.Add(time.Duration(size) * cost)
		w.answer(1, now)
	}
	return size
}

func TestChunksAreSizedByTimeAndBytes(t *testing.T) {
	w := newWindow(0, 50*time.Millisecond, 2, 1000)
	small, large, huge := rowsOfSize(2000, 10), rowsOfSize(64, frameBytes/8), rowsOfSize(2, 2*frameBytes)
	if first := w.fit(small, 0); first != 1 {
		t.Errorf("the first chunk has %d tuples", first)
	}
	got := [...]int{feed(&w, small, time.Microsecond), feed(&w, large, 0), feed(&w, huge, 0), feed(&w, small, 10*time.Millisecond)}
	if want := [...]int{1000, 8, 1, 5}; got != want {
		t.Errorf("chunk sizes %v, want %v", got, want)
	}
}

func TestSurplusAnswersAreNotSavedUp(t *testing.T) {
	w := newWindow(10, time.Second, 2, 1000)
	if w.answer(1, time.Time{}) {
		t.Error("an answer to nothing was expected")
	}
	for range 2 {
		w.add(1, 1)
		w.endChunk(time.Time{})
	}
	if w.hasRoom() || w.processed != 10 {
		t.Fatalf("room: %v, processed: %d", w.hasRoom(), w.processed)
	}
	if !w.answer(1, time.Time{}) || !w.hasRoom() || w.processed != 11 {
		t.Errorf("after an answer, room: %v, processed: %d", w.hasRoom(), w.processed)
	}
}
