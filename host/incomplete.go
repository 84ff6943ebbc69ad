package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// An IncompleteError says that a run came to its end, but that its results may
// be short.
type IncompleteError struct {
	// Causes has a sentence for each thing that went missing.
	Causes []string
}

func (e *IncompleteError) Error() string {
	return "the results may be incomplete:\n  " + strings.Join(e.Causes, "\n  ")
}

// incomplete returns an *IncompleteError if the final figures call for one.
func (h *Host) incomplete() error {
	if !isClosed(h.ready) {
		return nil // it was stopped before anything had been read
	}
	var causes []string
	figures := h.Stats()
	for i := range figures {
		f := &figures[i]
		c := h.topology.Component(f.Name)
		if c.Kind == topology.Bolt && f.Restarts > 0 && !c.Stateless {
			causes = append(causes, fmt.Sprintf("%s had %s and lost what it kept in memory; fix what ended its process or, if it keeps nothing, declare it `stateless: true`", c, plural(f.Restarts, "restart")))
		}
		if f.Lost > 0 {
			causes = append(causes, fmt.Sprintf("%s lost %s, which nothing replays; emit with ids and anchors to have tuples replayed", c, plural(f.Lost, "untracked tuple")))
		}
		if f.Unfinished > 0 {
			causes = append(causes, fmt.Sprintf("%s left %s unfinished; a stop waits for topology.message.timeout.secs", c, plural(f.Unfinished, "tuple")))
		} else if c.Kind == topology.Bolt && slices.ContainsFunc(h.tasksOf(c.Name), func(r runner) bool { return !r.base().drained.Load() }) {
			causes = append(causes, fmt.Sprintf("%s was cut off before it had finished; a stop waits for topology.message.timeout.secs", c))
		}
	}
	if causes == nil {
		return nil
	}
	return &IncompleteError{causes}
}
