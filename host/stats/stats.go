// Package stats counts what tasks do, and sums it up by component.
package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/topology"
)

// Limits that keep a task's statistics small whatever its code reports.
const (
	MaxMetrics      = 1000
	maxReasons      = 16
	maxReasonLength = 300
	otherReasons    = "other reasons"
)

// A Task holds one task's counters. It is safe for concurrent use.
type Task struct {
	In, Out, Acked, Lost, Restarts atomic.Uint64

	mu       sync.Mutex
	failures map[string]uint64
	metrics  map[string]float64
	latency  Histogram
}

// Fail counts n failures.
func (t *Task) Fail(reason string, n int) {
	if len(reason) > maxReasonLength {
		reason = strings.ToValidUTF8(reason[:maxReasonLength], "") + "..."
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.failures == nil {
		t.failures = map[string]uint64{}
	}
	if _, known := t.failures[reason]; !known && len(t.failures) >= maxReasons {
		reason = otherReasons
	}
	t.failures[reason] += uint64(n)
}

// Time lends the latency histogram to record.
func (t *Task) Time(record func(*Histogram)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	record(&t.latency)
}

// Measure sets a metric to value, or adds value to it. It reports false if that
// would make more than MaxMetrics.
func (t *Task) Measure(name string, value float64, add bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.metrics == nil {
		t.metrics = map[string]float64{}
	}
	old, known := t.metrics[name]
	if !known && len(t.metrics) >= MaxMetrics {
		return false
	}
	if add {
		value += old
	}
	t.metrics[name] = value
	return true
}

// State is what a task is doing.
type State int

// States, from the least to the most worth knowing about.
const (
	Done State = iota
	Idle
	Running
	// Blocked means waiting for room in a queue downstream.
	Blocked
	Starting
)

func (s State) String() string {
	return [...]string{"done", "idle", "running", "blocked", "starting"}[s]
}

// A Component sums up the tasks of one component.
type Component struct {
	Name  string
	Kind  topology.Kind
	Tasks int
	// State is the highest of its tasks' states.
	State State

	In, Out uint64
	// Acked and Failed count a bolt's inputs, or a spout's trees.
	Acked, Failed uint64
	// Lost counts untracked tuples that failed, died with a process, or were refused or dropped.
	Lost uint64
	// Unfinished counts a bolt's queued and unprocessed inputs and the tracked
	// ones it holds, or a spout's pending trees.
	Unfinished uint64
	Restarts   uint64

	// Metrics holds the component's own metrics, summed over its tasks.
	Metrics  map[string]float64
	failures map[string]uint64
	latency  Histogram
}

// Add includes one task.
func (c *Component) Add(t *Task, state State, unfinished int) {
	c.Tasks++
	c.State = max(c.State, state)
	c.Unfinished += uint64(unfinished)
	c.In += t.In.Load()
	c.Out += t.Out.Load()
	c.Acked += t.Acked.Load()
	c.Lost += t.Lost.Load()
	c.Restarts += t.Restarts.Load()

	t.mu.Lock()
	defer t.mu.Unlock()
	if c.failures == nil {
		c.failures, c.Metrics = map[string]uint64{}, map[string]float64{}
	}
	for reason, n := range t.failures {
		c.failures[reason] += n
		c.Failed += n
	}
	for name, value := range t.metrics {
		c.Metrics[name] += value
	}
	c.latency.Merge(&t.latency)
}

// Latency returns a quantile of the time from a spout's emit to the ack of its
// tree, or from a bolt's being handed a tuple to its verdict. Bolts are sampled.
func (c *Component) Latency(q float64) time.Duration { return c.latency.Quantile(q) }

// A Reason is a cause of failure and how often it occurred.
type Reason struct {
	Text  string
	Count uint64
}

// Reasons returns the causes of failure, the most frequent first.
func (c *Component) Reasons() []Reason {
	reasons := make([]Reason, 0, len(c.failures))
	for _, text := range slices.Sorted(maps.Keys(c.failures)) {
		reasons = append(reasons, Reason{text, c.failures[text]})
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(b.Count, a.Count) })
	return reasons
}
