package acker

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/polystorm/polystorm/tuple"
)

var (
	failed   = &tuple.Failure{Reason: "failed"}
	timedOut = &tuple.Failure{Reason: "timed out"}
)

const patience = 2

// A naiveTree keeps every unfinished tuple of a tree, which is what XOR avoids.
type naiveTree struct {
	messageID uint64
	inFlight  map[*naiveTuple]bool
	silence   int
}

type naiveTuple struct{ edges []Edge }

// A world plays a topology's moves on a Tracker and on naive trees.
type world struct {
	random  *rand.Rand
	tracker *Tracker
	trees   map[Root]*naiveTree
	// tuples is all those unfinished, even in trees that are.
	tuples []*naiveTuple
	// unsent holds edges of emits, which their emitter reports with its ack.
	unsent    map[*naiveTuple][]Edge
	got, want []Outcome
	nextID    uint64
}

func (w *world) newTuple(roots []Root) *naiveTuple {
	t := new(naiveTuple)
	for _, root := range roots {
		t.edges = append(t.edges, Edge{root, w.random.Uint64()})
		if tree := w.trees[root]; tree != nil {
			tree.inFlight[t] = true
		}
	}
	w.tuples = append(w.tuples, t)
	return t
}

func (w *world) open() {
	w.nextID++
	root := w.tracker.Open(w.nextID, w.random.IntN(4) == 0, 0)
	w.trees[root] = &naiveTree{messageID: w.nextID, inFlight: map[*naiveTuple]bool{}}
	var fold Fold
	for range 1 + w.random.IntN(3) {
		fold.Add(w.newTuple([]Root{root}).edges[0])
	}
	w.got = w.tracker.Apply(w.got, fold)
}

// emit anchors a tuple to up to three others. Its own ack may well overtake theirs.
func (w *world) emit() {
	anchorOf := map[Root]*naiveTuple{}
	for range 1 + w.random.IntN(3) {
		anchor := w.tuples[w.random.IntN(len(w.tuples))]
		for _, e := range anchor.edges {
			anchorOf[e.Root] = anchor
		}
	}
	for _, e := range w.newTuple(slices.Sorted(maps.Keys(anchorOf))).edges {
		w.unsent[anchorOf[e.Root]] = append(w.unsent[anchorOf[e.Root]], e)
	}
}

func (w *world) take() *naiveTuple {
	i := w.random.IntN(len(w.tuples))
	t := w.tuples[i]
	w.tuples = slices.Delete(w.tuples, i, i+1)
	return t
}

func (w *world) ack() {
	t := w.take()
	var fold Fold
	for _, e := range append(w.unsent[t], t.edges...) {
		fold.Add(e)
	}
	w.got = w.tracker.Apply(w.got, fold)
	for _, e := range t.edges {
		if tree := w.trees[e.Root]; tree != nil {
			tree.silence = 0
			if delete(tree.inFlight, t); len(tree.inFlight) == 0 {
				w.finish(e.Root, nil)
			}
		}
	}
}

func (w *world) fail() {
	t := w.take()
	w.got = w.tracker.Fail(w.got, t.edges, failed)
	for _, e := range t.edges {
		w.finish(e.Root, failed)
	}
}

func (w *world) touch() {
	t := w.tuples[w.random.IntN(len(w.tuples))]
	w.tracker.Touch(t.edges)
	for _, e := range t.edges {
		if tree := w.trees[e.Root]; tree != nil {
			tree.silence = 0
		}
	}
}

func (w *world) sweep() {
	w.got = w.tracker.Sweep(w.got, patience, timedOut)
	for root, tree := range w.trees {
		if tree.silence++; tree.silence > patience {
			w.finish(root, timedOut)
		}
	}
}

func (w *world) finish(root Root, why *tuple.Failure) {
	if tree := w.trees[root]; tree != nil {
		w.want = append(w.want, Outcome{Outcome: tuple.Outcome{MessageID: tree.messageID, Failure: why}})
		delete(w.trees, root)
	}
}

func TestTrackerAgreesWithNaiveTrees(t *testing.T) {
	seen := map[*tuple.Failure]int{}
	for seed := range uint64(200) {
		w := &world{
			random:  rand.New(rand.NewPCG(seed, 1)),
			tracker: New(7),
			trees:   map[Root]*naiveTree{},
			unsent:  map[*naiveTuple][]Edge{},
		}
		for step := range 1000 {
			switch roll := w.random.IntN(1000); {
			case roll < 170 || len(w.tuples) == 0:
				w.open()
			case roll < 350:
				w.emit()
			case roll < 930:
				w.ack()
			case roll < 950:
				w.fail()
			case roll < 965:
				w.touch()
			case roll < 999:
				w.sweep()
			default:
				w.tracker.Forget()
				clear(w.trees)
			}
			byID := func(a, b Outcome) int { return int(a.MessageID) - int(b.MessageID) }
			slices.SortFunc(w.got, byID)
			slices.SortFunc(w.want, byID)
			if !slices.Equal(w.got, w.want) || w.tracker.Pending() != len(w.trees) {
				t.Fatalf("seed %d, step %d: outcomes %v and %d pending, want %v and %d", seed, step, w.got, w.tracker.Pending(), w.want, len(w.trees))
			}
			for _, o := range w.got {
				seen[o.Failure]++
			}
			w.got, w.want = nil, nil
		}
	}
	if min(seen[nil], seen[failed], seen[timedOut]) < 1000 {
		t.Errorf("the moves gave too few outcomes of some kind to prove much: %v", seen)
	}
}

func TestRootsNameTheirTask(t *testing.T) {
	tracker := New(65535)
	plain, suspect := tracker.Open(1, false, 0), tracker.Open(2, true, 0)
	if plain.Task() != 65535 || suspect.Task() != 65535 || plain.Suspect() || !suspect.Suspect() {
		t.Errorf("roots %x and %x", plain, suspect)
	}
}

func TestOneStuckTreeDoesNotGrowTheTable(t *testing.T) {
	tracker := New(1)
	tracker.Open(0, false, 0)
	for id := range uint64(100_000) {
		tracker.Apply(nil, []Edge{{Root: tracker.Open(id, false, 0)}})
	}
	if tracker.Pending() != 1 || len(tracker.trees) > 16 {
		t.Errorf("%d pending in %d slots", tracker.Pending(), len(tracker.trees))
	}
}
