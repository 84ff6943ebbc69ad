package host

import (
	"strings"
	"testing"
	"time"

	"github.com/polystorm/polystorm/topology"
)

// A rehearsal steps a drain over tasks whose progress the test sets.
type rehearsal struct {
	*testing.T
	drain *drain
	names map[topology.TaskID]string
	tasks map[string]*progress
	now   time.Time
}

func rehearse(t *testing.T, links string) *rehearsal {
	graph := shape(links)
	r := &rehearsal{t, newDrain(newGraph(graph), graph.Number(), time.Minute), map[topology.TaskID]string{}, map[string]*progress{}, time.Unix(1, 0)}
	for name, tasks := range graph.Number() {
		r.names[tasks.First], r.tasks[name] = name, new(progress)
	}
	return r
}

// expect checks the next step's orders, and has the tasks obey them.
func (r *rehearsal) expect(want string) {
	r.Helper()
	orders, _ := r.drain.step(func(id topology.TaskID) progress { return *r.tasks[r.names[id]] }, r.now, false)
	var got []string
	for _, o := range orders {
		got = append(got, [...]string{"end", "end again", "await", "retire"}[o.verb]+" "+r.names[o.task])
		switch task := r.tasks[r.names[o.task]]; o.verb {
		case end, endAgain:
			task.endsDone++
			task.judgedSinceEnd = false
		case retire:
			task.closed = true
		}
	}
	if strings.Join(got, ", ") != want {
		r.Fatalf("got %q, want %q", got, want)
	}
}

func TestDrainGoesInGraphOrder(t *testing.T) {
	r := rehearse(t, "s>a a>b")
	r.expect("")
	*r.tasks["s"], r.tasks["a"].received = progress{dry: true, closed: true}, 5
	r.expect("")
	r.tasks["a"].processed = 5
	r.expect("end a")
	r.expect("retire a")
	r.expect("end b")
	r.expect("retire b")
	if r.expect(""); !r.drain.done() {
		t.Error("it is not done")
	}
}

func TestDrainEndsABranchWhileAnotherRuns(t *testing.T) {
	r := rehearse(t, "s1>a s2>b a>b")
	r.tasks["s1"].closed = true
	r.expect("end a")
	r.expect("retire a")
	r.expect("")
}

func TestDrainTellsABoltThatHoldsTheSpoutsTrees(t *testing.T) {
	r := rehearse(t, "s>a a>b")
	r.tasks["s"].dry = true
	*r.tasks["b"] = progress{received: 3, processed: 3, heldTracked: 3}
	r.expect("end a")
	r.expect("end b, await b")
	r.expect("")
	// A replay earns it another.
	*r.tasks["b"] = progress{received: 4, processed: 4, heldTracked: 1, endsDone: 1}
	r.expect("end b, await b")
	r.tasks["b"].heldTracked, r.tasks["s"].closed = 0, true
	r.expect("retire a")
	r.expect("retire b")
}

func TestDrainWaitsForAcksButNotForEver(t *testing.T) {
	r := rehearse(t, "s>late s>never")
	r.tasks["s"].closed = true
	r.tasks["late"].heldUntracked, r.tasks["never"].heldUntracked = 1, 1
	r.expect("end never, end late")
	r.expect("await never, await late")
	r.tasks["late"].heldUntracked, r.tasks["late"].judgedSinceEnd = 0, true
	r.expect("end again late")
	r.expect("retire late")
	r.now = r.now.Add(time.Minute)
	r.expect("retire never")
}

func TestDrainWaitsWhileAcksKeepComing(t *testing.T) {
	r := rehearse(t, "s>a")
	r.tasks["s"].closed, r.tasks["a"].heldUntracked = true, 5
	r.expect("end a")
	r.expect("await a")
	for range 4 {
		r.tasks["a"].heldUntracked--
		r.now = r.now.Add(time.Minute)
		r.expect("")
	}
	r.now = r.now.Add(time.Minute)
	r.expect("retire a")
}

func TestDrainEndsACycleThatHoldsTreesOnce(t *testing.T) {
	r := rehearse(t, "s>a a>a")
	*r.tasks["s"], *r.tasks["a"] = progress{dry: true, emitted: 1}, progress{received: 1, processed: 1, heldTracked: 1}
	r.expect("end a, await a")
	r.tasks["a"].received, r.tasks["a"].processed = 2, 2
	r.expect("")
	r.tasks["s"].emitted++
	r.expect("end a, await a")
}

func TestDrainEndsACycleOnce(t *testing.T) {
	r := rehearse(t, "s>a a>b b>a")
	r.tasks["s"].closed = true
	r.expect("end a, end b")
	r.tasks["b"].received = 1
	r.expect("")
	r.tasks["b"].processed, r.tasks["b"].judgedSinceEnd = 1, true
	r.expect("retire a, retire b")
}
