package host

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/host/stats"
	"github.com/polystorm/polystorm/tuple"
)

// maxUnwoken is how many deliveries may gather under Emission.More.
const maxUnwoken = 64

// task is what spout and bolt tasks have in common: the sending side, and the
// methods of tuple.Output that need nothing else.
type task struct {
	tuple.Task
	host *Host
	// place names the task in messages.
	place    string
	outlets  outlets
	stats    stats.Task
	warnings throttle

	// sendMu guards router and the scratch slices. It is held while a send
	// waits for room, so nothing but Emit and Flush may take it.
	sendMu sync.Mutex
	router *router
	// unwoken holds the inboxes added to and not yet woken, and full those to wait for.
	unwoken, full []*inbox
	// waits is odd while a send waits for room.
	waits atomic.Uint64

	// starting is true until Open returns.
	starting atomic.Bool
	// closed is true once Close has returned, and drained if the host had not given up by then.
	closed, drained atomic.Bool
}

// send routes and delivers e, whose descent the caller has put in t.router. It
// returns how long it then waited for room.
func (t *task) send(o *outlet, e *tuple.Emission) time.Duration {
	r := t.router
	r.route(o, e)
	if e.OnRouted != nil {
		e.OnRouted(r.chosenFor(e))
	}
	t.stats.Out.Add(uint64(e.Len()))
	if t.Settings.Debug {
		for i := range e.Len() {
			row := e.Row(i)
			t.Log.Info(fmt.Sprintf("emits on %s: [%s]", o.Stream, row[:max(0, len(row)-1)]))
		}
	}
	// Trackers learn of the edges before anyone can ack them.
	t.host.trackers.apply(r.fold)

	t.full = t.full[:0]
	for _, d := range r.deliveries {
		if full, err := d.to.inbox.put(d.parcel, d.closesCycle); err != nil {
			d.to.turnAway(d.parcel, t, err)
		} else if full {
			t.full = append(t.full, d.to.inbox)
		}
		t.unwoken = append(t.unwoken, d.to.inbox)
	}
	if !e.More || len(t.full) > 0 || len(t.unwoken) >= maxUnwoken {
		t.wakeReceivers()
	}
	return t.waitForRoom()
}

// Flush implements tuple.Output.
func (t *task) Flush() {
	t.sendMu.Lock()
	defer t.sendMu.Unlock()
	t.wakeReceivers()
}

func (t *task) wakeReceivers() {
	for _, in := range t.unwoken {
		in.wake()
	}
	t.unwoken = t.unwoken[:0]
}

func (t *task) waitForRoom() time.Duration {
	if len(t.full) == 0 {
		return 0
	}
	started := time.Now()
	t.waits.Add(1)
	for _, in := range t.full {
		in.waitForRoom()
	}
	t.waits.Add(1)
	return time.Since(started)
}

// refuse reports an emission that cannot be routed, and returns the failure of its trees.
func (t *task) refuse(e *tuple.Emission, cause error) *tuple.Failure {
	why := t.failure("an emit was refused: " + cause.Error())
	t.Warn("refused", why.Reason)
	routeNowhere(e)
	return why
}

func routeNowhere(e *tuple.Emission) {
	if e.OnRouted != nil {
		e.OnRouted(nil)
	}
}

func (t *task) failure(reason string) *tuple.Failure {
	return &tuple.Failure{Place: t.place, Reason: reason}
}

// Warn implements tuple.Output.
func (t *task) Warn(topic, message string) {
	if allowed, skipped := t.warnings.allow(topic, time.Now()); skipped > 0 {
		t.Log.Warn(fmt.Sprintf("%s (and %d more like it since the last report)", message, skipped))
	} else if allowed {
		t.Log.Warn(message)
	}
}

// Count implements tuple.Output.
func (t *task) Count(name string, delta float64) { t.measure(name, delta, true) }

// Gauge implements tuple.Output.
func (t *task) Gauge(name string, value float64) { t.measure(name, value, false) }

func (t *task) measure(name string, value float64, add bool) {
	if !t.stats.Measure(name, value, add) {
		t.Warn("metrics", fmt.Sprintf("metric %.80q is ignored: a task may have %d metrics; keep ids and keys out of their names", name, stats.MaxMetrics))
	}
}

// Abort implements tuple.Output.
func (t *task) Abort(cause error) {
	t.host.fail(fmt.Errorf("%s: %w", t.place, cause))
	t.host.Stop()
}

// state returns the task's state, given whether it has work in hand.
func (t *task) state(busy bool) stats.State {
	switch {
	case t.closed.Load():
		return stats.Done
	case t.starting.Load():
		return stats.Starting
	case t.waits.Load()%2 == 1:
		return stats.Blocked
	case busy:
		return stats.Running
	default:
		return stats.Idle
	}
}

func plural[N int | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
