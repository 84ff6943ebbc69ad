// Package host runs a topology's tasks: it routes their tuples, tracks their
// trees, slows spouts to the pace of bolts, and drains everything at the end.
// It knows components only through the contract in package tuple.
//
// Each task has a goroutine. An emit is routed on the goroutine that makes it:
//
//	Emit -> router -> parcel -> inbox -> ledger -> Execute
//	          |                            |
//	          +---- new edges    acks -----+
//	                     |        |
//	                     v        v
//	               the tracker of the spout's task -> Finish
package host

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/host/stats"
	"github.com/polystorm/polystorm/topology"
)

const (
	// Timeouts are counted in sweeps, so that none passes while the host is paused.
	sweepsPerTimeout = 8
	// A stop waits one message timeout for acks, gives what is left lastCall to
	// drain, and then waits closeGrace for components to close.
	lastCall   = 2500 * time.Millisecond
	closeGrace = 2200 * time.Millisecond
	// drainPoll is how often draining looks at tasks that have not prompted it.
	drainPoll = 2 * time.Millisecond
)

// A Host runs one topology, once.
type Host struct {
	topology  *topology.Topology
	numbering topology.Numbering
	settings  topology.Settings
	graph     graph
	// tasks holds task n at n-1.
	tasks    []runner
	trackers trackers
	epoch    time.Time

	ready, stopped, outOfPatience chan struct{}
	stop                          sync.Once
	prompted                      chan struct{}

	mu     sync.Mutex
	errors []error
}

// A runner is a spoutTask or a boltTask.
type runner interface {
	base() *task
	open(context.Context) error
	run(context.Context)
	close() error
	sweep()
	progress() progress
	addTo(*stats.Component)
}

func (t *task) base() *task { return t }

// Run starts every task and returns once all are closed: because the sources
// have ended, because Stop was called, or because ctx has ended, which skips
// draining. If the results may be short, the error is an *IncompleteError.
func (h *Host) Run(ctx context.Context) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	context.AfterFunc(ctx, h.closeInboxes)

	closed := h.launch(ctx, abandon)
	go h.enforceStop(ctx, abandon)
	if h.settings.Timeouts {
		go every(ctx, max(time.Millisecond, h.settings.MessageTimeout/sweepsPerTimeout), h.sweep)
	}
	h.drain(ctx)
	abandon()
	select {
	case <-closed:
	case <-time.After(closeGrace):
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.errors) > 0 {
		return errors.Join(h.errors...)
	}
	return h.incomplete()
}

// Ready is closed once every task has started.
func (h *Host) Ready() <-chan struct{} { return h.ready }

// Stop asks for a graceful end: spouts produce no more, and bolts drain. Run
// returns within the message timeout and five seconds.
func (h *Host) Stop() { h.stop.Do(func() { close(h.stopped) }) }

// Stats returns the figures so far, upstream components first.
func (h *Host) Stats() []stats.Component {
	var all []stats.Component
	for _, stage := range h.graph.stages {
		for _, c := range stage {
			all = append(all, stats.Component{Name: c.Name, Kind: c.Kind})
			for _, r := range h.tasksOf(c.Name) {
				r.addTo(&all[len(all)-1])
			}
		}
	}
	return all
}

// launch gives each task its goroutine. The channel is closed when all have ended.
func (h *Host) launch(ctx context.Context, abandon func()) <-chan struct{} {
	var running sync.WaitGroup
	var opened atomic.Int32
	var firstFailure sync.Once
	for _, r := range h.tasks {
		t := r.base()
		running.Go(func() {
			defer h.prompt()
			defer t.closed.Store(true)
			if err := r.open(ctx); err != nil {
				if ctx.Err() == nil {
					firstFailure.Do(func() { h.fail(fmt.Errorf("%s cannot start: %w", t.place, err)) })
				}
				abandon()
				return
			}
			t.starting.Store(false)
			if int(opened.Add(1)) == len(h.tasks) {
				close(h.ready)
			}
			r.run(ctx)
			if err := r.close(); err != nil {
				h.fail(fmt.Errorf("%s: %w", t.place, err))
			}
			t.drained.Store(ctx.Err() == nil)
		})
	}
	closed := make(chan struct{})
	go func() {
		running.Wait()
		close(closed)
	}()
	return closed
}

// enforceStop sets the deadlines that follow a Stop.
func (h *Host) enforceStop(ctx context.Context, abandon func()) {
	select {
	case <-h.stopped:
	case <-ctx.Done():
		return
	}
	defer abandon()
	if !isClosed(h.ready) {
		return // no spout has produced anything yet
	}
	if sleep(ctx, h.settings.MessageTimeout) {
		close(h.outOfPatience)
		h.prompt()
		sleep(ctx, lastCall)
	}
}

func (h *Host) sweep() {
	for _, r := range h.tasks {
		r.sweep()
	}
}

func (h *Host) closeInboxes() {
	h.Stop()
	for _, r := range h.tasks {
		if b, ok := r.(*boltTask); ok {
			b.inbox.close()
		}
	}
}

func (h *Host) fail(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.errors = append(h.errors, err)
}

// prompt tells the drain that a task has changed.
func (h *Host) prompt() { poke(h.prompted) }

func (h *Host) stopping() bool { return isClosed(h.stopped) }

// now returns monotonic nanoseconds, and never zero.
func (h *Host) now() int64 { return int64(time.Since(h.epoch)) + 1 }
