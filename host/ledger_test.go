package host

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/tuple"
)

// parcelOf makes a parcel with a run for each length. Runs get consecutive roots
// from first, or are untracked if that is zero.
func parcelOf(first acker.Root, lengths ...int) *parcel {
	p := new(parcel)
	for i, n := range lengths {
		for range n {
			p.EndRow()
		}
		if first != 0 {
			p.edges = append(p.edges, acker.Edge{Root: first + acker.Root(i), XOR: 1})
		}
		p.runs = append(p.runs, run{end: int32(p.Len()), edgesEnd: int32(len(p.edges))})
	}
	return p
}

func TestLedgerAgreesWithAMapOfTuples(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 3))
		var l ledger
		// open maps each open input to its root, and left counts a root's unacked inputs.
		open, left := map[tuple.ID]acker.Root{}, map[acker.Root]int{}
		nextRoot := acker.Root(1)
		for step := range 300 {
			if random.IntN(6) == 0 {
				lengths := []int{1 + random.IntN(3), 1 + random.IntN(150), 1}[:1+random.IntN(3)]
				first := nextRoot * acker.Root(min(1, random.IntN(3)))
				nextRoot += 3
				id := l.next
				l.admit(parcelOf(first, lengths...))
				for i, n := range lengths {
					for range n {
						open[id] = (first + acker.Root(i)) * min(1, first)
						left[open[id]]++
						id++
					}
				}
				continue
			}

			start := tuple.ID(max(0, int(l.next)+5-random.IntN(400)))
			span, failed := tuple.Span{First: start, End: start + tuple.ID(random.IntN(1<<random.IntN(9)))}, random.IntN(5) == 0
			var want tally
			anchored, released := map[acker.Root]bool{}, map[acker.Root]bool{}
			for id := span.First; id < span.End; id++ {
				switch root, isOpen := open[id]; {
				case !isOpen:
					want.invalid++
				case root == 0:
					want.untracked++
				default:
					want.tracked++
					anchored[root] = true
					if left[root]--; failed || left[root] == 0 {
						released[root] = true
					}
				}
				delete(open, id)
			}

			roots, invalid := l.appendRoots(nil, span)
			var fold acker.Fold
			got := l.finish(span, failed, &fold)
			var folded []acker.Root
			for _, e := range fold {
				folded = append(folded, e.Root)
			}
			if !slices.Equal(roots, slices.Sorted(maps.Keys(anchored))) || invalid != want.invalid ||
				!slices.Equal(folded, slices.Sorted(maps.Keys(released))) || got != want || l.tracked+l.untracked != len(open) {
				t.Fatalf("seed %d, step %d, %v: anchors %v, released %v, tally %v; want %v, %v, %v", seed, step, span, roots, folded, got, anchored, released, want)
			}
		}
	}
}

func TestLedgerStaysSmallIfNothingIsAcked(t *testing.T) {
	var l ledger
	for range 3 * maxUntrackedPages {
		l.admit(parcelOf(0, 10))
		l.admit(parcelOf(1, 1))
		l.finish(tuple.Only(l.next-1), false, new(acker.Fold))
	}
	if len(l.pages) > maxUntrackedPages || l.untracked != 30*maxUntrackedPages {
		t.Fatalf("%d pages for %d open inputs", len(l.pages), l.untracked)
	}
	if got := l.finish(tuple.Only(0), false, new(acker.Fold)); got != (tally{untracked: 1}) {
		t.Errorf("the ack of a forgotten input gave %+v", got)
	}
}

func TestOnlyProcessedInputsWithNothingMovingAheadAge(t *testing.T) {
	var l ledger
	for root := range acker.Root(4) {
		l.admit(parcelOf(root+1, 2))
	}
	sweep := func(processed tuple.ID) []tuple.Span {
		defer func() { l.oldestMoved = math.MaxUint64 }()
		return l.age(processed, 1)
	}
	sweep(0)
	sweep(6)
	l.finish(tuple.Only(2), false, new(acker.Fold))
	// The first page was passed over. The second moves, the third waits behind it,
	// and the fourth has not been processed.
	if got := sweep(6); !slices.Equal(got, []tuple.Span{{First: 0, End: 2}}) {
		t.Errorf("overdue: %v", got)
	}
}
