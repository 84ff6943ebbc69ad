package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/polystorm/polystorm/host/stats"
	"github.com/polystorm/polystorm/topology"
)

const (
	progressPeriod = 250 * time.Millisecond
	// shownReasons is how many causes of failure the summary gives per component.
	shownReasons = 5
)

// showProgress keeps a table of figures on the screen until stop is called.
func showProgress(screen *console, name string, figures func() []stats.Component) (stop func()) {
	if !screen.canShowPanel() {
		return func() {}
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		defer screen.show(nil)
		started := time.Now()
		before, then := figures(), started
		for {
			select {
			case <-stopping:
				return
			case now := <-time.After(progressPeriod):
				if screen.typing.Load() {
					return
				}
				current := figures()
				title := fmt.Sprintf("%s: running for %v", printable(name), now.Sub(started).Truncate(time.Second))
				screen.show(append([]string{title}, progressTable(before, current, now.Sub(then))...))
				before, then = current, now
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

func progressTable(before, current []stats.Component, elapsed time.Duration) []string {
	rows := [][]string{{"component", "state", "per second", "in", "out", "acked", "failed"}}
	for i := range current {
		c := &current[i]
		moved := c.In - before[i].In
		if c.Kind == topology.Spout {
			moved = c.Out - before[i].Out
		}
		state := c.State
		if state == stats.Idle && moved > 0 {
			state = stats.Running
		}
		rate := uint64(float64(moved) / elapsed.Seconds())
		rows = append(rows, []string{c.Name, state.String(), grouped(rate), input(c), grouped(c.Out), grouped(c.Acked), grouped(c.Failed)})
	}
	return table(rows)
}

func writeSummary(w io.Writer, name string, elapsed time.Duration, figures []stats.Component) {
	rows := [][]string{{"component", "tasks", "in", "out", "acked", "failed", "latency p50", "p99", "restarts"}}
	var notes []string
	for i := range figures {
		c := &figures[i]
		rows = append(rows, []string{
			c.Name, strconv.Itoa(c.Tasks), input(c), grouped(c.Out), grouped(c.Acked), grouped(c.Failed),
			brief(c.Latency(0.5)), brief(c.Latency(0.99)), grouped(c.Restarts),
		})
		notes = append(notes, notesOn(c)...)
	}
	lines := slices.Concat([]string{fmt.Sprintf("%s: ran for %s", name, brief(elapsed))}, table(rows), notes)
	_, _ = io.WriteString(w, printable(strings.Join(lines, "\n"))+"\n")
}

// notesOn returns what the table has no column for.
func notesOn(c *stats.Component) (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, c.Name+": "+fmt.Sprintf(format, args...)) }
	unexplained := c.Failed
	reasons := c.Reasons()
	for _, r := range reasons[:min(len(reasons), shownReasons)] {
		note("%s failed: %s", grouped(r.Count), strings.ReplaceAll(r.Text, "\n", " "))
		unexplained -= r.Count
	}
	if unexplained > 0 {
		note("%s failed for other reasons", grouped(unexplained))
	}
	if c.Kind == topology.Spout && c.Acked > 0 && c.Failed+c.Restarts > 0 {
		note("after a failure or restart, bolts may have seen its tuples twice, and totals may be too high")
	}
	if c.Lost > 0 {
		note("%s lost", grouped(c.Lost))
	}
	if c.Unfinished > 0 {
		note("%s unfinished", grouped(c.Unfinished))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Metrics)) {
		note("metric %s = %s", name, strconv.FormatFloat(c.Metrics[name], 'f', -1, 64))
	}
	return notes
}

// table aligns the first column to the left, and the others to the right.
func table(rows [][]string) []string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		lines[r] = fmt.Sprintf("%-*s", widths[0], printable(row[0]))
		for i, cell := range row[1:] {
			lines[r] += fmt.Sprintf("  %*s", widths[i+1], cell)
		}
	}
	return lines
}

func input(c *stats.Component) string {
	if c.Kind == topology.Spout {
		return "-"
	}
	return grouped(c.In)
}

// grouped writes 1234567 as 1,234,567.
func grouped(n uint64) string {
	if n < 1000 {
		return strconv.FormatUint(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// brief rounds a duration to two or three digits. Zero means that none was measured.
func brief(d time.Duration) string {
	if d == 0 {
		return "-"
	}
	unit := time.Duration(1)
	for d/unit >= 200 {
		unit *= 10
	}
	return d.Round(unit).String()
}
