package host

import (
	"slices"

	"github.com/polystorm/polystorm/acker"
)

// descent says which trees the rows of an emission belong to.
type descent struct {
	lines []line
	roots []acker.Root
}

// A line is the rows, and their distinct roots, from the ends of the previous
// line to its own.
type line struct{ end, rootsEnd int }

func (d *descent) reset() { d.lines, d.roots = d.lines[:0], d.roots[:0] }

func (d *descent) firstRow(i int) int {
	if i == 0 {
		return 0
	}
	return d.lines[i-1].end
}

func (d *descent) rootsOf(i int) []acker.Root {
	if i == 0 {
		return d.roots[:d.lines[0].rootsEnd]
	}
	return d.roots[d.lines[i-1].rootsEnd:d.lines[i].rootsEnd]
}

// suspect reports whether line i descends from a suspect record and no other.
func (d *descent) suspect(i int) bool {
	roots := d.rootsOf(i)
	return len(roots) == 1 && roots[0].Suspect()
}

// endLine makes a line of the rows up to end and the roots appended since the
// last line. It joins that one if their roots are the same.
func (d *descent) endLine(end int) {
	var last line
	n := len(d.lines)
	if n > 0 {
		last = d.lines[n-1]
	}
	roots := d.roots[last.rootsEnd:]
	if len(roots) > 1 {
		slices.Sort(roots)
		roots = slices.Compact(roots)
	}
	switch {
	case end <= last.end:
		d.roots = d.roots[:last.rootsEnd]
	case n > 0 && slices.Equal(roots, d.rootsOf(n-1)):
		d.roots = d.roots[:last.rootsEnd]
		d.lines[n-1].end = end
	default:
		d.roots = d.roots[:last.rootsEnd+len(roots)]
		d.lines = append(d.lines, line{end, len(d.roots)})
	}
}
