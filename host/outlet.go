package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// An outlet is one declared stream of one task.
type outlet struct {
	tuple.Origin
	subscriptions []*subscription
}

// width returns how many tasks get each tuple.
func (o *outlet) width() (tasks int) {
	for _, s := range o.subscriptions {
		tasks += s.copies()
	}
	return max(tasks, min(1, len(o.subscriptions)))
}

// outlets is all the streams of one task. It does not change once tasks run.
type outlets []*outlet

// accept returns the outlet for e, or says why e must be refused.
func (all outlets) accept(e *tuple.Emission) (*outlet, error) {
	if e.Defect != nil {
		return nil, e.Defect
	}
	for _, o := range all {
		if o.Stream == e.Stream {
			return o, o.check(e)
		}
	}
	if len(all) == 0 {
		return nil, errors.New("the component declares no outputs; add them to the topology")
	}
	names := make([]string, len(all))
	for i, o := range all {
		names[i] = o.Stream
	}
	return nil, fmt.Errorf("stream %.80q is not declared; add it to outputs, or use one of: %s", e.Stream, strings.Join(names, ", "))
}

func (o *outlet) check(e *tuple.Emission) error {
	if e.Arity != len(o.Fields) {
		return fmt.Errorf("it has %s, but stream %q declares %d (%s); change the emit or the outputs",
			plural(e.Arity, "value"), o.Stream, len(o.Fields), strings.Join(o.Fields, ", "))
	}
	if e.Direct == 0 {
		if len(o.subscriptions) > 0 && o.subscriptions[0].grouping == topology.Direct {
			return fmt.Errorf("stream %q has a direct grouping, so each emit must name a task", o.Stream)
		}
		return nil
	}
	if !slices.ContainsFunc(o.subscriptions, func(s *subscription) bool {
		_, has := s.indexOf(e.Direct)
		return has && s.grouping == topology.Direct
	}) {
		return fmt.Errorf("task %d does not subscribe to stream %q with `grouping: direct`; name a task that does", e.Direct, o.Stream)
	}
	return nil
}
