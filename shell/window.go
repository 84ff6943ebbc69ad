package shell

import (
	"time"

	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/pace"
)

// frameBytes is the most tuple data in one chunk, unless one tuple is larger.
const frameBytes = 256 << 10

// A window limits the work outstanding with a bolt's child. It has no lock or clock.
//
// Work goes out in chunks, each ended by something that the child must answer: in
// batch frames any command, and in Storm's dialect a heartbeat. A full pipe would
// not do, since stock adapters read all they are sent while they wait for task ids.
type window struct {
	pace pace.Pace
	// depth is the most chunks of tuples outstanding, and chunkSize caps each.
	depth, chunkSize int

	// chunks is those not yet answered, oldest first. loaded counts those with tuples.
	chunks []chunk
	loaded int
	// filling is what has been sent since the last chunk was ended.
	filling chunk
	// answered counts chunks, and answeredAt is when the last one was.
	answered   uint64
	answeredAt time.Time
	// sent and processed are the lowest IDs that have not been.
	sent, processed tuple.ID
}

type chunk struct {
	end           tuple.ID
	tuples, bytes int
	// unprocessed is how many of its tuples were still to do when it was ended.
	unprocessed int
	endedAt     time.Time
}

func newWindow(next tuple.ID, target time.Duration, depth, chunkSize int) window {
	return window{pace: pace.New(target), depth: depth, chunkSize: chunkSize, sent: next, processed: next}
}

func (w *window) size() int { return min(w.pace.Size(), w.chunkSize) }

// hasRoom reports whether more tuples may be sent.
func (w *window) hasRoom() bool { return w.loaded < w.depth }

// fit returns how far, from row lo, the current chunk can take rows. It takes at least one.
func (w *window) fit(rows *tuple.Rows, lo int) (hi int) {
	hi = min(rows.Len(), lo+max(1, w.size()-w.filling.tuples))
	for hi > lo+1 && rows.Start(hi)-rows.Start(lo) > frameBytes {
		hi = lo + (hi-lo)/2
	}
	return hi
}

// add records sent tuples, and reports whether the chunk is now full.
func (w *window) add(tuples, bytes int) (full bool) {
	w.sent += tuple.ID(tuples)
	w.filling.tuples += tuples
	w.filling.bytes += bytes
	return w.filling.tuples >= w.size() || w.filling.bytes >= frameBytes
}

// endChunk ends the current chunk, which may be empty. It returns the value that
// answered will have once the child has dealt with it.
func (w *window) endChunk(now time.Time) (number uint64) {
	c := w.filling
	c.end, c.unprocessed, c.endedAt = w.sent, min(c.tuples, int(w.sent-w.processed)), now
	if c.tuples > 0 {
		w.loaded++
	}
	w.chunks, w.filling = append(w.chunks, c), chunk{}
	return w.answered + uint64(len(w.chunks))
}

// answer records that the child has dealt with n more chunks. It reports false if
// there were not so many.
func (w *window) answer(n uint64, now time.Time) (expected bool) {
	expected = n <= uint64(len(w.chunks))
	n = min(n, uint64(len(w.chunks)))
	for _, c := range w.chunks[:n] {
		if c.tuples > 0 {
			w.loaded--
			w.pace.Observe(c.unprocessed, min(now.Sub(c.endedAt), now.Sub(w.answeredAt)))
		}
		w.reach(c.end)
	}
	if n > 0 {
		w.chunks = w.chunks[:copy(w.chunks, w.chunks[n:])]
		w.answered, w.answeredAt = w.answered+n, now
	}
	return expected
}

// reach records that the child has got to id.
func (w *window) reach(id tuple.ID) {
	if id <= w.sent {
		w.processed = max(w.processed, id)
	}
}
