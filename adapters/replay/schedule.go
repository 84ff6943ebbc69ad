package replay

import (
	"container/heap"
	"time"
)

const (
	firstDelay = 100 * time.Millisecond
	maxDelay   = 30 * time.Second
)

// backOff returns how long a record waits after its nth failure.
func backOff(failures int) time.Duration {
	const pastMaxDelay = 16 // doublings; many more would overflow
	return min(firstDelay<<min(failures-1, pastMaxDelay), maxDelay)
}

// A schedule is a heap of the records that wait for a retry: soonest first, and
// in the order they were read among those due together.
type schedule []*record

func (s *schedule) add(r *record, now time.Time) {
	r.due = now.Add(backOff(r.failures))
	heap.Push(s, r)
}

// takeDue removes and returns a record whose time has come, or nil.
func (s *schedule) takeDue(now time.Time) *record {
	if due, waiting := s.nextDue(); !waiting || due.After(now) {
		return nil
	}
	return heap.Pop(s).(*record)
}

func (s schedule) nextDue() (due time.Time, waiting bool) {
	if len(s) == 0 {
		return time.Time{}, false
	}
	return s[0].due, true
}

func (s schedule) Len() int      { return len(s) }
func (s schedule) Swap(i, j int) { s[i], s[j] = s[j], s[i] }
func (s *schedule) Push(r any)   { *s = append(*s, r.(*record)) }

func (s schedule) Less(i, j int) bool {
	return s[i].due.Before(s[j].due) || s[i].due.Equal(s[j].due) && s[i].id < s[j].id
}

func (s *schedule) Pop() any {
	last := len(*s) - 1
	r := (*s)[last]
	(*s)[last], *s = nil, (*s)[:last]
	return r
}
