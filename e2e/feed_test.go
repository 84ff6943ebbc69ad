//go:build linux

package e2e

import (
	"os"
	"strconv"
	"strings"
	"sync/atomic"
)

// padding makes tuples large enough for a leak of them to show in memory.
var padding = strings.Repeat(" ", 1<<10)

// paddedLine is the record of a feed whose lines are numbers.
func paddedLine(n int) string { return strconv.Itoa(n) + padding + "\n" }

// A feed writes to a run's standard input, as fast as that is read.
type feed struct {
	written  atomic.Int64
	stopping atomic.Bool
}

// feed gives the next run an input of record(1), record(2) and so on.
func (p *project) feed(record func(n int) string) *feed {
	p.t.Helper()
	reader, writer, err := os.Pipe()
	must(p.t, err)
	p.t.Cleanup(func() { _ = reader.Close() })
	p.stdin = reader
	f := new(feed)
	go func() {
		defer func() { _ = writer.Close() }()
		for !f.stopping.Load() {
			if _, err := writer.WriteString(record(f.count() + 1)); err != nil {
				return
			}
			f.written.Add(1)
		}
	}()
	return f
}

// count returns the number of records so far. It is final once the run has read them all.
func (f *feed) count() int { return int(f.written.Load()) }

// end ends the input after the record being written.
func (f *feed) end() { f.stopping.Store(true) }
