package host

import (
	"slices"
	"time"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// progress is what draining needs to know of a task.
type progress struct {
	closed bool
	// dry is true of a spout that has ended or been stopped.
	dry     bool
	emitted uint64

	received, processed        tuple.ID
	heldTracked, heldUntracked int
	// endsDone counts the End signals that a bolt has dealt with, and
	// judgedSinceEnd says whether it has finished an input since the last.
	endsDone       int
	judgedSinceEnd bool
}

// An order is something that draining wants done to a bolt task.
type order struct {
	task topology.TaskID
	verb verb
}

type verb int

const (
	// end means a last tick, if the bolt ticks, and then End.
	end verb = iota
	// endAgain is end, for a bolt that has had no input since its last End.
	endAgain
	// await means saying that the run is waiting for the bolt's acks.
	await
	// retire means closing the task.
	retire
)

// A drain brings a topology to its end, stage by stage, as sources run dry. It
// only looks at progress and gives orders; it has no goroutine, clock or lock.
//
// A stage gets End once everything upstream is closed and it has processed all
// its input. But a spout stays open while it has trees pending, and a bolt may
// be holding those until it hears that the input is over. So a bolt that holds
// tracked tuples gets End as soon as everything upstream is merely dry, and has
// itself had End, in order.
type drain struct {
	stages []*stage
	// patience is how long to wait for the next ack of a bolt that has had its End.
	patience time.Duration
}

// A stage is the tasks of one component, or of all the components on a cycle.
type stage struct {
	tasks    []*drainee
	upstream []*stage
	// ancestors is every stage of bolts that feeds this one, however indirectly, in order.
	ancestors []*stage
	spouts    bool
	cyclic    bool

	// dry means that nothing more will come from the stage unless trees fail or
	// it is signalled.
	dry, closed bool
	retired     bool
	// After its last End it was found to hold held tuples at waitingSince, and no fewer
	// since. acking says that it once held more.
	held         int
	waitingSince time.Time
	acking       bool
}

// A drainee is a task, and what the drain remembers of it.
type drainee struct {
	id topology.TaskID
	progress
	endsSent   int
	inputAtEnd uint64
}

func newDrain(g graph, numbering topology.Numbering, patience time.Duration) *drain {
	d := &drain{patience: patience}
	stageOf := map[string]*stage{}
	for _, components := range g.stages {
		s := &stage{spouts: components[0].Kind == topology.Spout}
		for _, c := range components {
			stageOf[c.Name] = s
			for i := range numbering[c.Name].Count {
				s.tasks = append(s.tasks, &drainee{id: numbering[c.Name].First + topology.TaskID(i)})
			}
		}
		for _, c := range components {
			for _, in := range c.Inputs {
				if from := stageOf[in.From]; from == s {
					s.cyclic = true
				} else {
					s.upstream = append(s.upstream, from)
				}
			}
		}
		for _, earlier := range d.stages {
			feeds := func(u *stage) bool { return u == earlier || slices.Contains(u.ancestors, earlier) }
			if !earlier.spouts && slices.ContainsFunc(s.upstream, feeds) {
				s.ancestors = append(s.ancestors, earlier)
			}
		}
		d.stages = append(d.stages, s)
	}
	return d
}

// step looks at the tasks, upstream first, and returns what to do now. With
// hurry it waits for no spout and no silent bolt. active is false while no source is dry.
func (d *drain) step(look func(topology.TaskID) progress, now time.Time, hurry bool) (orders []order, active bool) {
	for _, s := range d.stages {
		fedByDry := !slices.ContainsFunc(s.upstream, func(u *stage) bool { return !u.dry })
		if s.dry = s.closed; s.closed || !fedByDry {
			continue
		}
		quiet := s.observe(look)
		if s.spouts {
			s.closed = s.closed || hurry
			s.dry = s.closed || s.all(func(t *drainee) bool { return t.dry || t.closed })
			active = active || s.dry
			continue
		}
		active = true
		s.dry = s.closed || quiet && s.all(func(t *drainee) bool { return t.heldTracked == 0 })
		switch {
		case !quiet || s.retired:
		case slices.ContainsFunc(s.upstream, func(u *stage) bool { return !u.closed }):
			if early := s.endEarly(); len(early) > 0 {
				return append(orders, early...), true // what was seen upstream no longer holds
			}
		default:
			orders = s.finish(orders, now, hurry, d.patience)
		}
	}
	return orders, active
}

// done reports whether every task was closed at the last step.
func (d *drain) done() bool {
	return !slices.ContainsFunc(d.stages, func(s *stage) bool { return !s.closed })
}

// observe refreshes the tasks' progress, and reports whether they have dealt
// with everything sent to them. On a cycle, a tuple may hop from a task not yet
// looked at to one already seen, so a second look must find nothing changed.
func (s *stage) observe(look func(topology.TaskID) progress) (quiet bool) {
	for _, t := range s.tasks {
		t.progress = look(t.id)
	}
	s.closed = s.all(func(t *drainee) bool { return t.closed })
	return s.all(func(t *drainee) bool {
		return t.processed == t.received && t.endsDone == t.endsSent && (!s.cyclic || look(t.id) == t.progress)
	})
}

// endEarly takes the next step towards End for a quiet stage whose sources are
// dry, if it holds their trees.
func (s *stage) endEarly() []order {
	if s.all(func(t *drainee) bool { return t.heldTracked == 0 }) {
		return nil
	}
	for _, a := range s.ancestors {
		if orders := a.end(nil, func(t *drainee) bool { return !a.retired && a.hasNews(t) }); len(orders) > 0 {
			return orders
		}
	}
	orders := s.end(nil, func(t *drainee) bool { return t.heldTracked > 0 && s.hasNews(t) })
	for _, o := range orders {
		orders = append(orders, order{o.task, await})
	}
	return orders
}

// finish takes the next step with a quiet stage that has nothing open upstream.
func (s *stage) finish(orders []order, now time.Time, hurry bool, patience time.Duration) []order {
	// A bolt that works in the background may finish tuples after its last tick.
	// It gets one more, unless that could keep a cycle going for ever.
	before := len(orders)
	orders = s.end(orders, func(t *drainee) bool {
		return s.hasNews(t) || !s.cyclic && t.judgedSinceEnd && t.held() == 0
	})
	if len(orders) > before {
		return orders
	}

	held := 0
	for _, t := range s.tasks {
		if held += t.held(); t.held() > 0 && s.waitingSince.IsZero() && !hurry {
			orders = append(orders, order{t.id, await})
		}
	}
	if held < s.held || held > 0 && s.waitingSince.IsZero() {
		s.held, s.waitingSince, s.acking = held, now, held < s.held
	}
	// Even in a hurry, a bolt that is still acking is not done. It is cut off.
	if held > 0 && now.Sub(s.waitingSince) < patience && (!hurry || s.acking) {
		return orders
	}
	s.retired = true
	for _, t := range s.tasks {
		orders = append(orders, order{t.id, retire})
	}
	return orders
}

// end orders End for the tasks that are due one.
func (s *stage) end(orders []order, due func(*drainee) bool) []order {
	for _, t := range s.tasks {
		if !due(t) {
			continue
		}
		verb := endAgain
		if s.hasNews(t) {
			verb = end
		}
		orders = append(orders, order{t.id, verb})
		t.endsSent++
		t.inputAtEnd = s.input(t)
		s.dry = false
	}
	return orders
}

func (s *stage) all(holds func(*drainee) bool) bool {
	return !slices.ContainsFunc(s.tasks, func(t *drainee) bool { return !holds(t) })
}

func (t *drainee) held() int { return t.heldTracked + t.heldUntracked }

// hasNews reports whether the task has had no End since its last input.
func (s *stage) hasNews(t *drainee) bool { return t.endsSent == 0 || s.input(t) != t.inputAtEnd }

// input is a count that rises with the task's input. On a cycle it leaves out what
// the cycle sends itself, or what End sets off would earn another End.
func (s *stage) input(t *drainee) (count uint64) {
	if !s.cyclic {
		return uint64(t.received)
	}
	for _, u := range s.upstream {
		for _, sender := range u.tasks {
			count += sender.emitted
		}
	}
	return count
}
