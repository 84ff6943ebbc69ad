package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

const (
	// Past either of these, no fresh input is admitted.
	maxHeld   = 32 << 20
	maxFailed = 1 << 16
	// maxFailedAtFirst applies to finite input until a record has succeeded: the topology may be broken.
	maxFailedAtFirst = 1 << 10

	// suspectAfter failures, a record is delivered apart from all others.
	suspectAfter = 2
	// hopelessAfter failures, a record is a dead letter or a reason to abort.
	hopelessAfter = 5

	ringSize      = 1024
	maxRetryBytes = 1 << 20 // emitted at a time
	maxExamples   = 5
)

// charge is what one chunk or record counts towards maxHeld. It is capped so
// that a single huge record cannot keep all others out.
func charge(size int) int { return min(size, maxHeld/4) }

// A ledger holds every record from its reading to its ack, and decides what to
// emit next. It does no I/O and reads no clock.
//
// A record starts in a chunk in the ring, and normally is acked there. If it
// fails, or its chunk's memory or place is needed, it moves to loose. It keeps
// its id throughout.
type ledger struct {
	// dropHopeless makes the ledger forget hopeless records as it reports them.
	dropHopeless bool
	// recycle is given each chunk that is no longer needed.
	recycle func(*chunk)

	ring    [ringSize]*chunk // by serial number
	serial  uint64           // of the newest chunk
	current *chunk           // the chunk with rows still to emit, if any
	loose   map[uint64]*record
	retries schedule

	// proven lifts maxFailedAtFirst.
	proven bool
	held   int // bytes, as charged
	// Each of these counts includes the next.
	pending, failed, hopeless int
	// rejects is the first few records that could not be decoded. The others
	// are only counted, since trying them again could change nothing.
	rejects []*record
	// news is the records found hopeless, perhaps once more, since takeHopeless.
	news []*record
}

func newLedger(dropHopeless bool, recycle func(*chunk)) *ledger {
	return &ledger{dropHopeless: dropHopeless, recycle: recycle, loose: map[uint64]*record{}}
}

// makeRoom reports whether another chunk may be admitted. When memory is short
// it first frees the chunks that only a few slow records are keeping.
func (l *ledger) makeRoom() bool {
	if l.held >= maxHeld {
		for _, c := range &l.ring {
			if c != nil && c != l.current && c.isSparse() {
				l.dissolve(c)
			}
		}
	}
	return l.held < maxHeld && l.failed < maxFailed && (l.proven || l.failed < maxFailedAtFirst)
}

// admit takes over a chunk. All rows of the previous one must have been emitted.
func (l *ledger) admit(c *chunk) {
	for _, reject := range c.Rejects {
		l.reject(&record{partition: c.Partition, offset: reject.Offset, reject: reject.Reason, original: reject.Original})
	}
	if c.Len() == 0 {
		l.recycle(c)
		return
	}
	l.serial++
	if old := l.ring[l.serial%ringSize]; old != nil {
		l.dissolve(old)
	}
	c.start(l.serial)
	l.ring[l.serial%ringSize], l.current = c, c
	l.held += charge(c.size())
	l.pending += c.Len()
}

func (l *ledger) reject(r *record) {
	l.news = append(l.news, r)
	if l.dropHopeless {
		return
	}
	l.pending++
	l.failed++
	l.hopeless++
	if len(l.rejects) < maxExamples {
		r.original = nil
		l.rejects = append(l.rejects, r)
	}
}

// takeFresh fills e with up to limit rows of the current chunk. e borrows the
// chunk's memory, which stays put until those rows are finished.
func (l *ledger) takeFresh(e *tuple.Emission, limit int) {
	c := l.current
	lo, hi := c.emitted, min(c.emitted+limit, c.Len())
	start := c.Start(lo)
	e.Data = c.Data[start:c.Start(hi):c.Start(hi)]
	e.Ends, e.MessageIDs = e.Ends[:0], e.MessageIDs[:0]
	for i, end := range c.Ends[lo:hi] {
		e.Ends = append(e.Ends, end-uint32(start))
		e.MessageIDs = append(e.MessageIDs, c.id(lo+i))
	}
	if c.emitted = hi; hi == c.Len() {
		l.current = nil
	}
}

// takeRetries fills the two emissions with up to limit due records in all.
func (l *ledger) takeRetries(ordinary, suspect *tuple.Emission, limit int, now time.Time) {
	for ; limit > 0 && len(ordinary.Data)+len(suspect.Data) < maxRetryBytes; limit-- {
		r := l.retries.takeDue(now)
		if r == nil {
			return
		}
		e := ordinary
		if r.failures >= suspectAfter {
			e = suspect
		}
		e.Append(r.row)
		e.MessageIDs = append(e.MessageIDs, r.id)
	}
}

// finish forgets acked records and schedules the retries of failed ones.
func (l *ledger) finish(outcomes []tuple.Outcome, now time.Time) {
	for _, outcome := range outcomes {
		l.proven = l.proven || outcome.Failure == nil
		serial, row := splitID(outcome.MessageID)
		if c := l.ring[serial%ringSize]; c != nil && c.serial == serial && !c.gone[row] {
			if outcome.Failure == nil {
				l.pending--
				l.leave(c, row)
				continue
			}
			l.loosen(c, row)
		}
		if r := l.loose[outcome.MessageID]; outcome.Failure == nil {
			l.forget(r)
		} else {
			l.fail(r, outcome.Failure, now)
		}
	}
}

func (l *ledger) fail(r *record, failure *tuple.Failure, now time.Time) {
	l.count(r, -1)
	r.failure = failure
	r.failures++
	l.count(r, +1)
	if r.failures >= hopelessAfter {
		l.news = append(l.news, r)
		if l.dropHopeless {
			l.forget(r)
			return
		}
	}
	l.retries.add(r, now)
}

func (l *ledger) forget(r *record) {
	delete(l.loose, r.id)
	l.held -= charge(r.size())
	l.count(r, -1)
}

func (l *ledger) count(r *record, delta int) {
	l.pending += delta
	if r.failures > 0 {
		l.failed += delta
	}
	if r.failures >= hopelessAfter {
		l.hopeless += delta
	}
}

// dissolve frees a chunk whose rows have all been emitted.
func (l *ledger) dissolve(c *chunk) {
	// The last row to leave recycles the chunk, so it must not be read after that.
	for row, left := 0, c.left; left > 0; row++ {
		if !c.gone[row] {
			l.loosen(c, row)
			left--
		}
	}
}

func (l *ledger) loosen(c *chunk, row int) {
	r := c.copyOut(row)
	l.loose[r.id] = r
	l.held += charge(r.size())
	l.leave(c, row)
}

func (l *ledger) leave(c *chunk, row int) {
	c.gone[row] = true
	if c.left--; c.left == 0 {
		l.ring[c.serial%ringSize] = nil
		l.held -= charge(c.size())
		l.recycle(c)
	}
}

// takeHopeless returns the records found hopeless since the last call.
func (l *ledger) takeHopeless() []*record {
	news := l.news
	l.news = nil
	return news
}

// isStuck reports whether records are pending, and all of them are hopeless.
func (l *ledger) isStuck() bool { return l.pending > 0 && l.pending == l.hopeless }

// examples returns the first few records of a stuck ledger.
func (l *ledger) examples() []*record {
	all := slices.Clone(l.rejects)
	for _, r := range l.loose {
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b *record) int {
		return cmp.Or(cmp.Compare(a.partition, b.partition), cmp.Compare(a.offset, b.offset))
	})
	return all[:min(len(all), maxExamples)]
}
