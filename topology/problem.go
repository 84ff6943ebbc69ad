package topology

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Problem is one mistake in a topology. Its message gives cause and remedy.
type Problem struct {
	Pos     Pos
	Message string
}

func (p Problem) Error() string {
	if p.Pos == (Pos{}) {
		return p.Message
	}
	return p.Pos.String() + ": " + p.Message
}

// Problems collects mistakes, so that a user sees them all at once.
type Problems []Problem

// Addf records a problem at pos.
func (ps *Problems) Addf(pos Pos, format string, args ...any) {
	*ps = append(*ps, Problem{pos, fmt.Sprintf(format, args...)})
}

// Err returns ps as an error, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// mismatch records that what is at pos holds the wrong sort of value.
func (ps *Problems) mismatch(pos Pos, what, found, want string) {
	ps.Addf(pos, "%s is %s, but must be %s", what, found, want)
}

// Sort puts the problems in the order of the file.
func (ps Problems) Sort() {
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
}

// keyOf names a key in a message. c is nil for a key of the topology itself.
func keyOf(c *Component, key string) string {
	if c == nil {
		return key
	}
	return fmt.Sprintf("%s: %s", c, key)
}
