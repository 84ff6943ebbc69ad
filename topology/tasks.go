package topology

import (
	"cmp"
	"slices"
	"unicode/utf16"
)

// A TaskID numbers one running instance of a component, from 1.
type TaskID int32

// MaxTasks is the most tasks a topology may have.
const MaxTasks = 65535

// A TaskRange is the consecutive task numbers of one component.
type TaskRange struct {
	First TaskID
	Count int
}

// Numbering gives each component's tasks, by component name.
type Numbering map[string]TaskRange

// TaskCount returns how many tasks c has: topology.tasks, else its parallelism,
// but no more than topology.max.task.parallelism.
func (t *Topology) TaskCount(c *Component) int {
	count := cmp.Or(t.integer(c, KeyTasks), max(c.Parallelism, 1))
	if limit := t.integer(c, KeyMaxTasks); limit > 0 {
		return min(count, limit)
	}
	return count
}

// Number deals task numbers as Storm does: from 1, to components in the order
// that Java sorts their names. Unlike Storm, it has no acker tasks to number.
func (t *Topology) Number() Numbering {
	byName := func(a, b *Component) int {
		return slices.Compare(utf16.Encode([]rune(a.Name)), utf16.Encode([]rune(b.Name)))
	}
	numbering := make(Numbering, len(t.Components))
	next := TaskID(1)
	for _, c := range slices.SortedFunc(slices.Values(t.Components), byName) {
		count := t.TaskCount(c)
		numbering[c.Name] = TaskRange{First: next, Count: count}
		next += TaskID(count)
	}
	return numbering
}
