package shell

import "github.com/polystorm/polystorm/topology"

// A generation of a history ends at this many tuples, or four times as many tasks.
const generationSize = 1 << 20

// A history remembers where a child's latest tuples went, so that it can ask for
// task ids only when its user's code reads them. It keeps two generations.
type history struct{ older, newer generation }

type generation struct {
	// first is the number of its first tuple, among all that the child has emitted.
	first uint64
	// ends[i] is the offset in tasks past those of tuple first+i.
	ends  []uint32
	tasks []topology.TaskID
}

// add records n tuples, each with an equal share of tasks.
func (h *history) add(n int, tasks []topology.TaskID) {
	if g := h.newer; len(g.ends) >= generationSize || len(g.tasks) >= 4*generationSize {
		h.older, h.newer = g, generation{g.first + uint64(len(g.ends)), h.older.ends[:0], h.older.tasks[:0]}
	}
	g := &h.newer
	end, each := len(g.tasks), len(tasks)/max(1, n)
	for range n {
		end += each
		g.ends = append(g.ends, uint32(end))
	}
	g.tasks = append(g.tasks, tasks...)
}

// forgotten is the answer about a tuple that a history does not have.
var forgotten = []topology.TaskID{-1}

// tasksOf returns where a tuple went. The result is valid until the next add.
func (h *history) tasksOf(tuple uint64) []topology.TaskID {
	for _, g := range []*generation{&h.newer, &h.older} {
		if i := tuple - g.first; tuple >= g.first && i < uint64(len(g.ends)) {
			var start uint32
			if i > 0 {
				start = g.ends[i-1]
			}
			return g.tasks[start:g.ends[i]]
		}
	}
	return forgotten
}
