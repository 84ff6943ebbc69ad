package host

import (
	"sync"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/tuple"
)

// A parcel is what waits in an inbox: a batch and the trees it belongs to, or
// a signal. It has one owner at a time: a router, an inbox, then the bolt's task.
type parcel struct {
	tuple.Batch
	ancestry
	// signal is set in a parcel that has no tuples.
	signal *tuple.Signal
}

// ancestry says which trees consecutive rows belong to. One edge per tree serves
// a whole run of rows, and is released when the last of them is acked.
type ancestry struct {
	runs  []run
	edges []acker.Edge
}

// A run is the rows, and their edges, from the ends of the previous run to its
// own. It has no edges if its rows are untracked.
type run struct {
	end, edgesEnd int32
	// open counts the rows still to be acked, once a ledger has the run.
	open int32
}

// rowsOf returns the first row of run i, and the one past its last.
func (a *ancestry) rowsOf(i int) (lo, hi int) {
	if i > 0 {
		lo = int(a.runs[i-1].end)
	}
	return lo, int(a.runs[i].end)
}

func (a *ancestry) edgesOf(i int) []acker.Edge {
	if i == 0 {
		return a.edges[:a.runs[0].edgesEnd]
	}
	return a.edges[a.runs[i-1].edgesEnd:a.runs[i].edgesEnd]
}

func (a *ancestry) reset() { a.runs, a.edges = a.runs[:0], a.edges[:0] }

// untracked counts the rows that belong to no tree.
func (a *ancestry) untracked() (n int) {
	for i := range a.runs {
		if len(a.edgesOf(i)) == 0 {
			lo, hi := a.rowsOf(i)
			n += hi - lo
		}
	}
	return n
}

// weight is about how many bytes the parcel occupies.
func (p *parcel) weight() int {
	return 256 + len(p.Data) + 4*len(p.Ends) + 12*len(p.runs) + 16*len(p.edges)
}

// absorb appends a copy of the tuples of other, which has the same origin.
func (p *parcel) absorb(other *parcel) {
	rows, edges := int32(p.Len()), int32(len(p.edges))
	p.AppendRange(&other.Rows, 0, other.Len())
	p.edges = append(p.edges, other.edges...)
	for _, r := range other.runs {
		p.runs = append(p.runs, run{end: rows + r.end, edgesEnd: edges + r.edgesEnd})
	}
}

var parcels = sync.Pool{New: func() any { return new(parcel) }}

func newParcel(origin *tuple.Origin, suspect bool) *parcel {
	p := parcels.Get().(*parcel)
	p.Origin, p.Suspect = origin, suspect
	return p
}

// release ends the caller's ownership.
func (p *parcel) release() {
	if p.signal == nil && cap(p.Data) <= inboxBytes {
		p.Reset()
		p.reset()
		parcels.Put(p)
	}
}
