package host

import (
	"slices"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// A subscription is one bolt's claim on one stream, as one sending task sees it.
type subscription struct {
	grouping topology.Grouping
	// key holds the positions of the grouping fields.
	key       []int
	targets   []*boltTask
	loadAware bool
	// closesCycle marks a subscription whose sender must never wait.
	closesCycle bool

	// turn is the next target of a shuffle.
	turn int
	// sent counts the tuples that a partial key has given each target.
	sent []uint64
	// loads is what routing has so far put together for each target.
	loads []load
}

func newSubscription(in topology.Input, fields []string, targets []*boltTask) *subscription {
	s := &subscription{grouping: in.Grouping, targets: targets, loads: make([]load, len(targets))}
	for _, name := range in.Fields {
		s.key = append(s.key, slices.Index(fields, name))
	}
	if in.Grouping == topology.PartialKey {
		s.sent = make([]uint64, len(targets))
		if len(s.key) == 0 {
			s.key = []int{0}
		}
	}
	return s
}

// copies returns how many tasks get each tuple. A direct tuple goes to one task
// among all of a stream's subscriptions, and counts for none of them.
func (s *subscription) copies() int {
	switch s.grouping {
	case topology.All:
		return len(s.targets)
	case topology.Direct:
		return 0
	default:
		return 1
	}
}

// keyed reports whether the target depends on each tuple's values.
func (s *subscription) keyed() bool { return len(s.key) > 0 && len(s.targets) > 1 }

// choose returns the target of one row under a keyed grouping.
func (s *subscription) choose(row tuple.Row, arity int) int {
	hash, n := tuple.HashKey(row, s.key, arity), len(s.targets)
	if s.grouping == topology.Fields {
		return hash.Owner(n)
	}
	target := int(uint32(hash)) % n
	if other := (target + 1 + int(hash>>32)%(n-1)) % n; s.sent[other] < s.sent[target] {
		target = other
	}
	s.sent[target]++
	return target
}

// deal shares out rows lo to hi, in stretches, under any other grouping.
func (s *subscription) deal(lo, hi int, direct topology.TaskID, give func(target, lo, hi int)) {
	n := len(s.targets)
	switch {
	case s.grouping == topology.Direct:
		if target, ok := s.indexOf(direct); ok {
			give(target, lo, hi)
		}
	case s.grouping == topology.Global || n == 1:
		give(0, lo, hi)
	case s.grouping == topology.All:
		for target := range n {
			give(target, lo, hi)
		}
	default:
		// The larger shares come first and the turn then moves past them, so
		// over time every task gets the same number.
		share, extra := (hi-lo)/n, (hi-lo)%n
		for i := 0; lo < hi; i++ {
			end := lo + share
			if i < extra {
				end++
			}
			give(s.withRoom((s.turn+i)%n), lo, end)
			lo = end
		}
		s.turn = (s.turn + extra) % n
	}
}

// withRoom returns target, or if its queue is full the next whose queue is not.
func (s *subscription) withRoom(target int) int {
	if s.loadAware {
		for i := range s.targets {
			if other := (target + i) % len(s.targets); s.targets[other].inbox.hasRoom() {
				return other
			}
		}
	}
	return target
}

func (s *subscription) indexOf(task topology.TaskID) (int, bool) {
	i := int(task - s.targets[0].ID)
	return i, 0 <= i && i < len(s.targets)
}
