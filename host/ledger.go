package host

import (
	"math"
	"slices"
	"sort"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/tuple"
)

// A bolt that never acks untracked input must not make its ledger grow, so the
// oldest such input is only counted once these limits are passed.
const (
	pageRows          = 1 << 16
	maxUntrackedPages = 1 << 10
)

// A ledger records the inputs that a bolt task has been handed and has not yet
// acked or failed. It has no lock and reads no clock.
type ledger struct {
	// pages is in order of ID. Each has an open row.
	pages []*page
	// recent is the page found last: verdicts mostly come in order.
	recent *page
	spare  []*page
	next   tuple.ID

	// tracked and untracked count open inputs. untracked includes forgotten.
	tracked, untracked int
	untrackedPages     int
	// forgotten counts open untracked inputs whose page was dropped.
	forgotten int
	// An unknown ID below excusedBelow may have been forgotten or have timed
	// out, so naming it is not the bolt's mistake.
	excusedBelow tuple.ID
	// oldestMoved is the lowest ID finished or anchored to since the last sweep.
	oldestMoved tuple.ID
}

// admit numbers the tuples of p and takes over its ancestry.
func (l *ledger) admit(p *parcel) {
	n := p.Len()
	p.First = l.next
	l.next += tuple.ID(n)
	untracked := p.untracked()
	l.tracked += n - untracked
	l.untracked += untracked

	pg := l.pageFor(p)
	pg.End = l.next
	pg.open += n
	for len(pg.finished)*64 < pg.rows() {
		pg.finished = append(pg.finished, 0)
	}
	if untracked == n {
		pg.runs = append(pg.runs[:0], run{end: int32(pg.rows()), open: int32(pg.open)})
		return
	}
	pg.ancestry, p.ancestry = p.ancestry, pg.ancestry
	var start int32
	for i := range pg.runs {
		pg.runs[i].open, start = pg.runs[i].end-start, pg.runs[i].end
	}
}

// pageFor returns the page on which p's rows go: the last, or a new one.
func (l *ledger) pageFor(p *parcel) *page {
	if len(p.edges) == 0 {
		if n := len(l.pages); n > 0 {
			if last := l.pages[n-1]; len(last.edges) == 0 && last.End == p.First && last.rows() < pageRows {
				return last
			}
		}
		if l.untrackedPages++; l.untrackedPages > maxUntrackedPages {
			l.forgetOldestUntracked()
		}
	}
	var pg *page
	if n := len(l.spare); n > 0 {
		pg, l.spare = l.spare[n-1], l.spare[:n-1]
	} else {
		pg = new(page)
	}
	pg.First = p.First
	l.pages = append(l.pages, pg)
	return pg
}

func (l *ledger) forgetOldestUntracked() {
	pg := l.pages[slices.IndexFunc(l.pages, func(pg *page) bool { return len(pg.edges) == 0 })]
	l.forgotten += pg.open
	l.excusedBelow = max(l.excusedBelow, pg.End)
	l.remove(pg)
}

// A tally counts the inputs that a verdict applied to.
type tally struct {
	tracked, untracked int
	// invalid counts inputs that were never sent, or had a verdict already.
	invalid int
}

func (t *tally) total() int { return t.tracked + t.untracked }

func (t *tally) add(other tally) {
	t.tracked += other.tracked
	t.untracked += other.untracked
	t.invalid += other.invalid
}

// finish closes the inputs in span. For an ack it folds in the edges of the runs
// that this completes; for a failure, those of every run that it touches.
func (l *ledger) finish(span tuple.Span, failed bool, fold *acker.Fold) (t tally) {
	unknown := l.visit(span, func(pg *page, i, lo, hi int) {
		n := setBits(pg.finished, lo, hi)
		t.invalid += hi - lo - n
		if n == 0 {
			return
		}
		l.oldestMoved = min(l.oldestMoved, pg.First+tuple.ID(lo))
		pg.open -= n
		pg.runs[i].open -= int32(n)
		edges := pg.edgesOf(i)
		if len(edges) == 0 {
			t.untracked += n
			return
		}
		t.tracked += n
		if failed || pg.runs[i].open == 0 {
			for _, e := range edges {
				fold.Add(e)
			}
		}
	}, func(excused int) {
		n := min(excused, l.forgotten)
		l.forgotten -= n
		t.untracked += n
	})
	t.invalid += unknown
	l.tracked -= t.tracked
	l.untracked -= t.untracked
	return t
}

// appendRoots appends the trees of the open inputs in span to dst, perhaps with
// repeats. It also counts the inputs that are not valid anchors.
func (l *ledger) appendRoots(dst []acker.Root, span tuple.Span) (roots []acker.Root, invalid int) {
	unknown := l.visit(span, func(pg *page, i, lo, hi int) {
		late := countBits(pg.finished, lo, hi)
		if invalid += late; late < hi-lo {
			l.oldestMoved = min(l.oldestMoved, pg.First+tuple.ID(lo))
			for _, e := range pg.edgesOf(i) {
				dst = append(dst, e.Root)
			}
		}
	}, func(int) {})
	return dst, invalid + unknown
}

// visit cuts span into pieces. It calls onRun for rows lo to hi of a page, which
// lie in its run i, and onExcused with the length of an excused piece on no page.
// It returns the number of other inputs, and drops pages that onRun completes.
func (l *ledger) visit(span tuple.Span, onRun func(pg *page, i, lo, hi int), onExcused func(n int)) (unknown int) {
	for id := span.First; id < span.End; {
		pg := l.pageFrom(id)
		if pg == nil || pg.First > id {
			end := span.End
			if pg != nil {
				end = min(end, pg.First)
			}
			excusedEnd := min(end, max(id, l.excusedBelow))
			onExcused(int(excusedEnd - id))
			unknown += int(min(end-excusedEnd, math.MaxInt32))
			id = end
			continue
		}
		lo, hi := int(id-pg.First), int(min(span.End, pg.End)-pg.First)
		for i := pg.runAt(lo); lo < hi; i++ {
			end := min(hi, int(pg.runs[i].end))
			onRun(pg, i, lo, end)
			lo, pg.cursor = end, i
		}
		id = pg.End
		if pg.open == 0 {
			l.remove(pg)
		}
	}
	return unknown
}

// pageFrom returns the page that holds id, or else the next one, or nil.
func (l *ledger) pageFrom(id tuple.ID) *page {
	if pg := l.recent; pg != nil && pg.First <= id && id < pg.End {
		return pg
	}
	i := l.search(id)
	if i == len(l.pages) {
		return nil
	}
	l.recent = l.pages[i]
	return l.recent
}

func (l *ledger) search(id tuple.ID) int {
	return sort.Search(len(l.pages), func(i int) bool { return l.pages[i].End > id })
}

func (l *ledger) remove(pg *page) {
	if i := l.search(pg.First); i == 0 {
		l.pages = dropFirst(l.pages)
	} else {
		l.pages = slices.Delete(l.pages, i, i+1)
	}
	if len(pg.edges) == 0 {
		l.untrackedPages--
	}
	l.recent = nil
	if len(l.spare) < 8 {
		pg.reset()
		*pg = page{ancestry: pg.ancestry, finished: pg.finished[:0]}
		l.spare = append(l.spare, pg)
	}
}

// age counts one sweep against the tracked pages that the bolt has processed,
// and returns those idle for more than patience sweeps. A page is not idle while
// it, or anything ahead of it, moves: it may be waiting in the bolt's own queue.
func (l *ledger) age(processed tuple.ID, patience int) (overdue []tuple.Span) {
	for _, pg := range l.pages {
		if len(pg.edges) == 0 || pg.End > min(processed, l.oldestMoved) {
			pg.idle = 0
		} else if pg.idle++; pg.idle > patience {
			overdue = append(overdue, pg.Span)
		}
	}
	return overdue
}

// writeOff fails the inputs in spans on the bolt's behalf.
func (l *ledger) writeOff(spans []tuple.Span, fold *acker.Fold) (t tally) {
	for _, span := range spans {
		t.add(l.finish(span, true, fold))
		l.excusedBelow = max(l.excusedBelow, span.End)
	}
	return t
}

// keepCounting takes back n untracked inputs that were written off, as forgotten.
func (l *ledger) keepCounting(n int) {
	l.untracked += n
	l.forgotten += n
}

// appendEdges appends the edges of every open run to dst.
func (l *ledger) appendEdges(dst []acker.Edge) []acker.Edge {
	for _, pg := range l.pages {
		for i, r := range pg.runs {
			if r.open > 0 {
				dst = append(dst, pg.edgesOf(i)...)
			}
		}
	}
	return dst
}
