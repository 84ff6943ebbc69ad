package host

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/pace"
)

// A Factory says what runs a component. A tuple.Library is one.
type Factory interface {
	Define(*topology.Component) (tuple.Definition, bool)
}

// TaskKey is the key under which log records name their task.
const TaskKey = "task"

// New prepares to run a topology, which must have passed Validate.
func New(t *topology.Topology, factory Factory, log *slog.Logger) (*Host, error) {
	h := &Host{
		topology:      t,
		numbering:     t.Number(),
		settings:      t.Settings(nil),
		graph:         newGraph(t),
		epoch:         time.Now(),
		ready:         make(chan struct{}),
		stopped:       make(chan struct{}),
		outOfPatience: make(chan struct{}),
		prompted:      make(chan struct{}, 1),
	}
	total := 0
	for _, tasks := range h.numbering {
		total += tasks.Count
	}
	h.tasks, h.trackers = make([]runner, total), make(trackers, total+1)
	for _, c := range t.Components {
		definition, ok := factory.Define(c)
		if !ok {
			return nil, fmt.Errorf("%s: nothing is defined to run it", c)
		}
		for index := range h.numbering[c.Name].Count {
			h.addTask(c, index, definition, log)
		}
	}
	for _, c := range t.Components {
		for _, in := range c.Inputs {
			h.subscribe(c, in)
		}
	}
	return h, nil
}

func (h *Host) addTask(c *topology.Component, index int, definition tuple.Definition, log *slog.Logger) {
	tasks := h.numbering[c.Name]
	id := tasks.First + topology.TaskID(index)
	if c.Kind == topology.Spout {
		s := &spoutTask{spout: definition.NewSpout(), wake: make(chan struct{}, 1), tracker: acker.New(id), pace: pace.New(spoutWait)}
		h.tasks[id-1], h.trackers[id] = s, s
	} else {
		h.tasks[id-1] = &boltTask{bolt: definition.NewBolt(), inbox: newInbox()}
	}

	t := h.tasks[id-1].base()
	t.host, t.router, t.place = h, newRouter(), fmt.Sprintf("%s task %d", c, id)
	t.starting.Store(true)
	t.Task = tuple.Task{
		Topology:  h.topology,
		Numbering: h.numbering,
		Component: c,
		Settings:  h.topology.Settings(c),
		RunID:     fmt.Sprintf("%s-1-%d", h.topology.Name, h.epoch.Unix()),
		ID:        id,
		Index:     index,
		Count:     tasks.Count,
		Log:       log.With(TaskKey, t.place),
	}
	for _, stream := range c.Outputs {
		t.outlets = append(t.outlets, &outlet{Origin: tuple.Origin{Component: c.Name, Task: id, Stream: stream.Name, Fields: stream.Fields}})
	}
}

func (h *Host) subscribe(c *topology.Component, in topology.Input) {
	var targets []*boltTask
	for _, r := range h.tasksOf(c.Name) {
		targets = append(targets, r.(*boltTask))
	}
	for i, sender := range h.tasksOf(in.From) {
		for _, o := range sender.base().outlets {
			if o.Stream == in.Stream {
				s := newSubscription(in, o.Fields, targets)
				s.loadAware, s.closesCycle = h.settings.LoadAware, h.graph.backEdges[link{in.From, c.Name}]
				s.turn = i % len(targets)
				o.subscriptions = append(o.subscriptions, s)
			}
		}
	}
}

func (h *Host) tasksOf(component string) []runner {
	tasks := h.numbering[component]
	return h.tasks[tasks.First-1:][:tasks.Count]
}
