package host

import (
	"fmt"
	"strings"

	"github.com/polystorm/polystorm/host/stats"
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
func incomplete(t *topology.Topology, figures []stats.Component) error {
	var causes []string
	for i := range figures {
		f := &figures[i]
		c := t.Component(f.Name)
		if c.Kind == topology.Bolt && f.Restarts > 0 && !c.Stateless {
			causes = append(causes, fmt.Sprintf("%s had %s and lost what it kept in memory; if it keeps nothing, declare it `stateless: true`", c, plural(f.Restarts, "restart")))
		}
		if f.Lost > 0 {
			causes = append(causes, fmt.Sprintf("%s lost %s, which nothing replays; emit with ids and anchors to have tuples replayed", c, plural(f.Lost, "untracked tuple")))
		}
		if f.Unfinished > 0 {
			causes = append(causes, fmt.Sprintf("%s left %s unfinished; a stop waits for topology.message.timeout.secs", c, plural(f.Unfinished, "tuple")))
		}
	}
	if causes == nil {
		return nil
	}
	return &IncompleteError{causes}
}
