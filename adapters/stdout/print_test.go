package stdout

import (
	"strings"
	"sync"
	"testing"

	"github.com/polystorm/polystorm/adapters/internal/fake"
	"github.com/polystorm/polystorm/tuple"
)

func TestTasksShareTheWriter(t *testing.T) {
	const tasks, each = 4, 500
	var printed strings.Builder
	definition, out := Print(&printed), fake.NewOutput()
	var running sync.WaitGroup
	for range tasks {
		bolt := definition.NewBolt()
		if err := bolt.Open(t.Context(), tuple.Task{}, out.ForBolt()); err != nil {
			t.Fatal(err)
		}
		running.Go(func() {
			for id := range tuple.ID(each) {
				bolt.Execute(fake.Batch(id, []string{"word", "count"}, `"oak",1,`))
			}
			if err := bolt.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	if printed.String() != strings.Repeat(`{"word":"oak","count":1}`+"\n", tasks*each) || out.Take().Acked != tasks*each {
		t.Errorf("printed %d bytes: %.80s", printed.Len(), printed.String())
	}
}
