package shell

import (
	"slices"
	"testing"

	"github.com/polystorm/polystorm/topology"
)

func TestHistoryKeepsTheLatestMillionTuples(t *testing.T) {
	var h history
	want := func(tuple uint64, tasks ...topology.TaskID) {
		t.Helper()
		if got := h.tasksOf(tuple); !slices.Equal(got, tasks) {
			t.Errorf("tuple %d went to %v, want %v", tuple, got, tasks)
		}
	}
	h.add(2, []topology.TaskID{1, 5, 2, 5})
	h.add(generationSize, nil)
	h.add(1, []topology.TaskID{7})
	want(1, 2, 5)
	want(2)
	want(generationSize+2, 7)
	want(generationSize+3, -1)

	h.add(generationSize, nil)
	h.add(1, []topology.TaskID{8})
	want(1, -1)
	want(generationSize+2, 7)
	want(2*generationSize+3, 8)
}
