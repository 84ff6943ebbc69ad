package host_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/polystorm/polystorm/host"
	"github.com/polystorm/polystorm/host/stats"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// numbers emits 0 up to total, replays those that fail, and calls onAck with the others.
type numbers struct {
	next, total uint64
	failed      []uint64
	onAck       func(uint64)
}

func (s *numbers) Produce(limit int, out *tuple.Emitter) tuple.Supply {
	for ; limit > 0 && len(s.failed) > 0; limit, s.failed = limit-1, s.failed[1:] {
		out.Int(int64(s.failed[0])).Track(s.failed[0]).Emit()
	}
	for ; limit > 0 && s.next < s.total; limit, s.next = limit-1, s.next+1 {
		out.Int(int64(s.next)).Track(s.next).Emit()
	}
	if limit == 0 {
		return tuple.More
	}
	return tuple.Ended
}

func (s *numbers) Finish(o tuple.Outcome) {
	if o.Failure != nil {
		s.failed = append(s.failed, o.MessageID)
	} else if s.onAck != nil {
		s.onAck(o.MessageID)
	}
}

// step is a bolt made of a function.
type step struct {
	task    tuple.Task
	process func(task tuple.Task, n int64, out *tuple.Emitter) error
}

func (b *step) Open(_ context.Context, task tuple.Task, _ tuple.Output) error {
	b.task = task
	return nil
}

func (b *step) Process(t tuple.Tuple, out *tuple.Emitter) error {
	n, err := t.Field("n").Int()
	if err != nil {
		return err
	}
	return b.process(b.task, n, out)
}

func bolt(name string, process func(tuple.Task, int64, *tuple.Emitter) error) tuple.Definition {
	return tuple.Definition{Name: name, NewBolt: func() tuple.Bolt { return tuple.Each(&step{process: process}) }}
}

// run runs bolts, given as YAML, behind a spout "numbers", which the library may replace.
func run(t testing.TB, spout *numbers, bolts string, library ...tuple.Definition) (map[string]*stats.Component, error) {
	t.Helper()
	library = append(library, tuple.Definition{Name: "numbers", NewSpout: func() tuple.Spout { return tuple.Poll(spout) }})
	graph, err := topology.Parse("test.yaml", []byte("spouts: {numbers: {use: numbers, outputs: [n]}}\nbolts:"+strings.ReplaceAll(bolts, "\t", " ")))
	if err == nil {
		err = graph.Validate(tuple.Library(library).Catalog()).Err()
	}
	if err != nil {
		t.Fatal(err)
	}
	h, err := host.New(graph, tuple.Library(library), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	err = h.Run(t.Context())
	figures := map[string]*stats.Component{}
	for _, c := range h.Stats() {
		figures[c.Name] = &c
	}
	return figures, err
}

// A tree is acked only once all its tuples have been, whichever way they were
// routed and however many attempts failed on the way.
func TestNoTreeIsAckedEarly(t *testing.T) {
	const total, fanOut = 20_000, 3
	for grouping, copies := range map[string]int{
		"grouping: shuffle": 1, "fields: [n]": 1, "grouping: all": 3, "grouping: global": 1, "grouping: partial-key": 1,
	} {
		t.Run(grouping, func(t *testing.T) {
			var mu sync.Mutex
			seen, acks := map[int64]map[int]bool{}, 0
			spout := &numbers{total: total, onAck: func(id uint64) {
				mu.Lock()
				defer mu.Unlock()
				acks++
				for i := range int64(fanOut) {
					if tasks := seen[int64(id)*fanOut+i]; len(tasks) < copies {
						t.Errorf("%d was acked when its part %d had reached only %v", id, i, tasks)
					}
				}
			}}
			figures, err := run(t, spout, `
				fan:  {use: fan, parallelism: 2, inputs: [numbers], outputs: [n]}
				sink: {use: sink, parallelism: 3, inputs: [{from: fan, `+grouping+`}]}`,
				bolt("fan", func(_ tuple.Task, n int64, out *tuple.Emitter) error {
					for i := range int64(fanOut) {
						out.Int(n*fanOut + i).Emit()
					}
					return nil
				}),
				bolt("sink", func(task tuple.Task, n int64, _ *tuple.Emitter) error {
					if rand.IntN(200) == 0 {
						return errors.New("unlucky")
					}
					mu.Lock()
					defer mu.Unlock()
					if seen[n] == nil {
						seen[n] = map[int]bool{}
					}
					seen[n][task.Index] = true
					return nil
				}))
			if err != nil || acks != total || figures["numbers"].Failed == 0 {
				t.Errorf("%d acks, %d failures, %v", acks, figures["numbers"].Failed, err)
			}
		})
	}
}

func TestShuffleDealsEqualShares(t *testing.T) {
	var counts [3]int
	_, err := run(t, &numbers{total: 30_000}, `
		sink: {use: sink, parallelism: 3, inputs: [numbers]}
config: {topology.disable.loadaware.messaging: true}`,
		bolt("sink", func(task tuple.Task, _ int64, _ *tuple.Emitter) error {
			counts[task.Index]++
			return nil
		}))
	if err != nil || counts != [3]int{10_000, 10_000, 10_000} {
		t.Errorf("shares %v, %v", counts, err)
	}
}

func TestASelfLoopDrains(t *testing.T) {
	figures, err := run(t, &numbers{total: 20_000}, `
		halve: {use: halve, parallelism: 2, inputs: [numbers, halve], outputs: {default: [n], out: [n]}}
		sink:  {use: sink, inputs: [{from: halve, stream: out}]}`,
		bolt("halve", func(_ tuple.Task, n int64, out *tuple.Emitter) error {
			if n > 0 {
				out.Int(n / 2).Emit()
			} else {
				out.Int(n).On("out").Emit()
			}
			return nil
		}),
		bolt("sink", func(tuple.Task, int64, *tuple.Emitter) error { return nil }))
	if err != nil || figures["sink"].In != 20_000 || figures["numbers"].Acked != 20_000 {
		t.Errorf("%d reached the sink, %v", figures["sink"].In, err)
	}
}

func TestAMistakeFailsOnlyItsOwnTree(t *testing.T) {
	for want, mistake := range map[string]func(*tuple.Emitter){
		"panic: oops":             func(*tuple.Emitter) { panic("oops") },
		"panic: half way":         func(out *tuple.Emitter) { out.Int(1); panic("half way") },
		"not valid UTF-8":         func(out *tuple.Emitter) { out.Text([]byte{0xff}).Emit() },
		"unsupported type":        func(out *tuple.Emitter) { out.Any(make(chan int)).Emit() },
		"it has 2 values":         func(out *tuple.Emitter) { out.Int(1).Int(2).Emit() },
		`"other" is not declared`: func(out *tuple.Emitter) { out.Int(1).On("other").Emit() },
		"does not subscribe":      func(out *tuple.Emitter) { out.Int(1).To(3).Emit() },
	} {
		made, sum := false, int64(0)
		figures, err := run(t, &numbers{total: 1000}, `
			pass: {use: pass, inputs: [numbers], outputs: [n]}
			sink: {use: sink, inputs: [pass]}`,
			bolt("pass", func(_ tuple.Task, n int64, out *tuple.Emitter) error {
				if n == 700 && !made {
					made = true
					mistake(out)
				} else {
					out.Int(n).Emit()
				}
				return nil
			}),
			bolt("sink", func(_ tuple.Task, n int64, _ *tuple.Emitter) error {
				sum += n
				return nil
			}))
		spout := figures["numbers"]
		if reasons := fmt.Sprint(spout.Reasons()); err != nil || spout.Failed != 1 || sum != 999*500 || !strings.Contains(reasons, want) {
			t.Errorf("%s: sum %d, failures %s, %v", want, sum, reasons, err)
		}
	}
}

// BenchmarkDelivery measures the host's own cost per delivered tuple.
func BenchmarkDelivery(b *testing.B) {
	const fanOut = 10
	b.ReportAllocs()
	_, err := run(b, &numbers{total: uint64(b.N/fanOut + 1)}, `
		fan:  {use: fan, inputs: [numbers], outputs: [n]}
		sink: {use: sink, parallelism: 4, inputs: [{from: fan, fields: [n]}]}`,
		bolt("fan", func(_ tuple.Task, n int64, out *tuple.Emitter) error {
			for i := range int64(fanOut) {
				out.Int(n + i).Emit()
			}
			return nil
		}),
		bolt("sink", func(tuple.Task, int64, *tuple.Emitter) error { return nil }))
	if err != nil {
		b.Fatal(err)
	}
}

// router emits numbers in one emission, and keeps the tasks chosen for each.
type router struct {
	tuple.Spout
	out    tuple.SpoutOutput
	chosen []topology.TaskID
}

func (s *router) Open(_ context.Context, _ tuple.Task, out tuple.SpoutOutput) error {
	s.out = out
	return nil
}

func (s *router) Next(int) tuple.Supply {
	e := tuple.Emission{Stream: topology.DefaultStream, Arity: 1, ByRow: true}
	for n := range 50 {
		e.Append(fmt.Appendf(nil, "%d,", n))
	}
	e.OnRouted = func(tasks []topology.TaskID) { s.chosen = slices.Clone(tasks) }
	s.out.Emit(&e)
	return tuple.Ended
}

func TestTasksChosenForEachRowAreThoseThatGetIt(t *testing.T) {
	var mu sync.Mutex
	got := map[int64][]topology.TaskID{}
	spout := &router{Spout: tuple.Poll(&numbers{})}
	_, err := run(t, &numbers{}, `
		a: {use: sink, parallelism: 3, inputs: [{from: numbers, fields: [n]}]}
		b: {use: sink, parallelism: 2, inputs: [{from: numbers, grouping: all}]}
		c: {use: sink, parallelism: 4, inputs: [numbers]}`,
		tuple.Definition{Name: "numbers", NewSpout: func() tuple.Spout { return spout }},
		bolt("sink", func(task tuple.Task, n int64, _ *tuple.Emitter) error {
			mu.Lock()
			defer mu.Unlock()
			got[n] = append(got[n], task.ID)
			return nil
		}))
	if err != nil || len(spout.chosen) != 4*50 {
		t.Fatalf("%d tasks chosen, %v", len(spout.chosen), err)
	}
	for n, tasks := range got {
		if slices.Sort(tasks); !slices.Equal(tasks, spout.chosen[4*n:][:4]) {
			t.Errorf("%d went to %v, not %v", n, tasks, spout.chosen[4*n:][:4])
		}
	}
}
