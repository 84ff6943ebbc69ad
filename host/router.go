package host

import (
	"math/rand/v2"
	"slices"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// A load is the parcel being put together for one target.
type load struct {
	*parcel
	// line is the line of the parcel's last run.
	line int
}

// A delivery is a finished parcel and where it goes.
type delivery struct {
	parcel      *parcel
	to          *boltTask
	closesCycle bool
}

// A router copies an emission's rows into a parcel for each task that is to get
// some, and draws their edges. It has no lock, and delivers nothing.
type router struct {
	descent
	// deliveries and fold are the results of route.
	deliveries []delivery
	fold       acker.Fold
	// chosen, for an emission with ByRow, has width tasks for each row. The
	// subscription in hand fills those from column on.
	chosen        []topology.TaskID
	width, column int

	random  rand.PCG
	loaded  []int
	origin  *tuple.Origin
	suspect bool
}

func newRouter() *router { return &router{random: *rand.NewPCG(rand.Uint64(), rand.Uint64())} }

// route routes e, whose every row r.descent must cover.
func (r *router) route(o *outlet, e *tuple.Emission) {
	r.deliveries, r.fold, r.origin = r.deliveries[:0], r.fold[:0], &o.Origin
	if e.ByRow {
		r.width = o.width()
		r.chosen = slices.Grow(r.chosen[:0], r.width*e.Len())[:r.width*e.Len()]
	}
	// A suspect line gets parcels of its own.
	for first, end := 0, 0; first < len(r.lines); first = end {
		r.suspect = r.descent.suspect(first)
		for end = first + 1; !r.suspect && end < len(r.lines) && !r.descent.suspect(end); {
			end++
		}
		r.column = 0
		for _, s := range o.subscriptions {
			if s.keyed() {
				r.routeByKey(s, e, first, end)
			} else {
				r.routeInStretches(s, e, first, end)
			}
			r.collect(s)
			r.column += s.copies()
		}
	}
}

func (r *router) routeByKey(s *subscription, e *tuple.Emission, firstLine, endLine int) {
	row := r.firstRow(firstLine)
	for i := firstLine; i < endLine; i++ {
		for ; row < r.lines[i].end; row++ {
			values := e.Row(row)
			target := s.choose(values, e.Arity)
			if e.ByRow {
				r.noteChoice(s, target, row, row+1)
			}
			ld := r.load(s, target)
			ld.Append(values)
			r.extend(ld, i, ld.Len())
		}
	}
}

func (r *router) routeInStretches(s *subscription, e *tuple.Emission, firstLine, endLine int) {
	i := firstLine
	s.deal(r.firstRow(firstLine), r.lines[endLine-1].end, e.Direct, func(target, lo, hi int) {
		if e.ByRow {
			r.noteChoice(s, target, lo, hi)
		}
		ld := r.load(s, target)
		shift := ld.Len() - lo
		ld.AppendRange(&e.Rows, lo, hi)
		if r.firstRow(i) > lo { // the all grouping starts over for each target
			i = firstLine
		}
		for ; r.lines[i].end < hi; i++ {
			if r.lines[i].end > lo {
				r.extend(ld, i, r.lines[i].end+shift)
			}
		}
		r.extend(ld, i, hi+shift)
	})
}

func (r *router) load(s *subscription, target int) *load {
	ld := &s.loads[target]
	if ld.parcel == nil {
		*ld = load{newParcel(r.origin, r.suspect), -1}
		r.loaded = append(r.loaded, target)
	}
	return ld
}

// extend puts the parcel's rows up to end in line i.
func (r *router) extend(ld *load, i, end int) {
	if ld.line == i {
		ld.runs[len(ld.runs)-1].end = int32(end)
		return
	}
	ld.line = i
	for _, root := range r.rootsOf(i) {
		edge := acker.Edge{Root: root, XOR: r.random.Uint64()}
		ld.edges = append(ld.edges, edge)
		r.fold.Add(edge)
	}
	ld.runs = append(ld.runs, run{end: int32(end), edgesEnd: int32(len(ld.edges))})
}

func (r *router) collect(s *subscription) {
	for _, target := range r.loaded {
		r.deliveries = append(r.deliveries, delivery{s.loads[target].parcel, s.targets[target], s.closesCycle})
		s.loads[target].parcel = nil
	}
	r.loaded = r.loaded[:0]
}

func (r *router) noteChoice(s *subscription, target, lo, hi int) {
	column := r.column
	if s.grouping == topology.All {
		column += target
	}
	for row := lo; row < hi; row++ {
		r.chosen[row*r.width+column] = s.targets[target].ID
	}
}

// chosenFor returns the tasks that route chose for e, as Emission.OnRouted wants them.
func (r *router) chosenFor(e *tuple.Emission) []topology.TaskID {
	if !e.ByRow {
		r.chosen = r.chosen[:0]
		for _, d := range r.deliveries {
			r.chosen = append(r.chosen, d.to.ID)
		}
	}
	return r.chosen
}
