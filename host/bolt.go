package host

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/polystorm/polystorm/acker"
	"github.com/polystorm/polystorm/host/stats"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// A boltTask feeds a bolt from its inbox, and turns its verdicts into news for trackers.
type boltTask struct {
	task
	bolt         tuple.Bolt
	inbox        *inbox
	saidDropping sync.Once
	// executed counts the tuples that Execute has returned from.
	executed atomic.Uint64

	// mu guards the fields below. It is never held while anything blocks, and
	// is taken before any spout's.
	mu     sync.Mutex
	ledger ledger
	fold   acker.Fold
	// verdicts counts finished inputs, and verdictsAtEnd is its value when the
	// bolt last returned from an End. endsDone counts those returns.
	verdicts, verdictsAtEnd, endsDone int
	// sample is the one input whose latency is being taken, since sampleAt.
	sample   tuple.ID
	sampleAt int64
	// waitsAtSweep is task.waits as the last sweep saw it.
	waitsAtSweep uint64
}

func (b *boltTask) open(ctx context.Context) error { return b.bolt.Open(ctx, b.Task, b) }
func (b *boltTask) close() error                   { return b.bolt.Close() }

// run feeds the bolt until its inbox is closed.
func (b *boltTask) run(ctx context.Context) {
	if b.Settings.Tick > 0 {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		go b.tick(ctx)
	}
	for p := b.inbox.take(); p != nil; p = b.inbox.take() {
		if p.signal != nil {
			b.signal(*p.signal)
			continue
		}
		b.admit(p)
		b.bolt.Execute(&p.Batch)
		b.executed.Add(uint64(p.Len()))
		p.release()
	}
}

func (b *boltTask) tick(ctx context.Context) {
	select {
	case <-b.host.ready:
		every(ctx, b.Settings.Tick, func() { b.inbox.signal(tuple.Signal{Kind: tuple.Tick}) })
	case <-ctx.Done():
	}
}

func (b *boltTask) signal(s tuple.Signal) {
	b.bolt.Signal(s)
	if s.Kind == tuple.End {
		b.mu.Lock()
		b.endsDone++
		b.verdictsAtEnd = b.verdicts
		b.mu.Unlock()
		b.host.prompt()
	}
}

func (b *boltTask) admit(p *parcel) {
	b.stats.In.Add(uint64(p.Len()))
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ledger.admit(p)
	if b.sampleAt == 0 {
		b.sample, b.sampleAt = p.First+tuple.ID(p.Len()/2), b.host.now()
	}
}

// Emit implements tuple.Output.
func (b *boltTask) Emit(e *tuple.Emission) {
	b.sendMu.Lock()
	defer b.sendMu.Unlock()
	if len(b.outlets) == 0 && b.Settings.DropUndeclared && e.Stream == topology.DefaultStream {
		b.saidDropping.Do(func() { b.Log.Warn("its emits are dropped, since it declares no outputs") })
		routeNowhere(e)
		return
	}
	b.traceDescent(&b.router.descent, e)
	if o, err := b.outlets.accept(e); err != nil {
		b.failDescent(e, b.refuse(e, err))
	} else {
		b.send(o, e)
	}
}

// traceDescent works out which trees the rows of e belong to.
func (b *boltTask) traceDescent(d *descent, e *tuple.Emission) {
	d.reset()
	invalid := 0
	b.mu.Lock()
	for i, a := range e.Anchors {
		var n int
		d.roots, n = b.ledger.appendRoots(d.roots, a.Inputs)
		invalid += n
		if i+1 == len(e.Anchors) || e.Anchors[i+1].End != a.End {
			d.endLine(min(a.End, e.Len()))
		}
	}
	b.mu.Unlock()
	d.endLine(e.Len())
	if invalid > 0 {
		b.Warn("anchor", "an emit is anchored to a tuple that is unknown or already finished, so that anchor is ignored; emit before you ack")
	}
}

// failDescent fails the trees of a refused emission. Its anchors stay open, so
// the bolt's ack of them is in order, and comes too late to matter.
func (b *boltTask) failDescent(e *tuple.Emission, why *tuple.Failure) {
	d := &b.router.descent
	edges := make([]acker.Edge, len(d.roots))
	for i, root := range d.roots {
		edges[i].Root = root
	}
	b.host.trackers.fail(edges, why)
	b.stats.Fail(why.Reason, e.Len())
	for i, l := range d.lines {
		if len(d.rootsOf(i)) == 0 {
			b.stats.Lost.Add(uint64(l.end - d.firstRow(i)))
		}
	}
}

// Ack implements tuple.BoltOutput.
func (b *boltTask) Ack(inputs ...tuple.Span) { b.judge(inputs, nil) }

// Fail implements tuple.BoltOutput.
func (b *boltTask) Fail(reason string, inputs ...tuple.Span) { b.judge(inputs, b.failure(reason)) }

// judge acks inputs, or fails them if why is set.
func (b *boltTask) judge(inputs []tuple.Span, why *tuple.Failure) {
	var sum tally
	b.mu.Lock()
	for _, span := range inputs {
		sum.add(b.ledger.finish(span, why != nil, &b.fold))
		if b.sampleAt != 0 && span.First <= b.sample && b.sample < span.End {
			took := time.Duration(b.host.now() - b.sampleAt)
			b.stats.Time(func(h *stats.Histogram) { h.Add(took) })
			b.sampleAt = 0
		}
	}
	b.publish(sum, why)
	b.mu.Unlock()
	if sum.invalid > 0 {
		b.Warn("verdict", "an ack or fail names a tuple that is unknown or already finished, and is ignored; finish each tuple once, and not by hand if the library does it")
	}
}

// publish counts verdicts and hands b.fold to the trackers. The caller holds mu.
func (b *boltTask) publish(sum tally, why *tuple.Failure) {
	b.verdicts += sum.total()
	if why == nil {
		b.stats.Acked.Add(uint64(sum.total()))
		b.host.trackers.apply(b.fold)
	} else if sum.total() > 0 {
		b.stats.Fail(why.Reason, sum.total())
		if b.Settings.Tracking { // with tracking off, dropping what fails is what was asked for
			b.stats.Lost.Add(uint64(sum.untracked))
		}
		b.host.trackers.fail(b.fold, why)
	}
	b.fold = b.fold[:0]
}

// Lost implements tuple.BoltOutput.
func (b *boltTask) Lost(reason string, end tuple.ID) {
	b.stats.Restarts.Add(1)
	b.mu.Lock()
	defer b.mu.Unlock()
	sum := b.ledger.writeOff([]tuple.Span{{End: end}}, &b.fold)
	b.stats.Lost.Add(uint64(sum.untracked))
	b.sampleAt = 0
	b.publish(tally{tracked: sum.tracked}, b.failure(reason))
}

// SetBacklog implements tuple.BoltOutput.
func (b *boltTask) SetBacklog(tuples int) { b.inbox.setBacklog(tuples) }

// turnAway fails a parcel that the inbox would not take.
func (b *boltTask) turnAway(p *parcel, from *task, cause error) {
	why := b.failure(fmt.Sprintf("dropped tuples from %s: %v", from.Component, cause))
	b.Warn("dropped", why.Reason)
	b.stats.Fail(why.Reason, p.Len())
	b.stats.Lost.Add(uint64(p.untracked()))
	b.host.trackers.fail(p.edges, why)
	p.release()
}

// sweep fails the inputs that the bolt has held too long, and vouches to the
// trackers for all the others and for those in its inbox.
func (b *boltTask) sweep() {
	// The inbox comes first, so that a batch on its way to the ledger is seen there.
	safe := b.inbox.appendEdges(nil)
	processed := b.processed()
	b.mu.Lock()
	// While one send waits, the bolt's verdicts may be stuck behind it.
	if waits := b.waits.Load(); waits%2 == 0 || waits != b.waitsAtSweep {
		b.waitsAtSweep = waits
		b.timeOut(b.ledger.age(processed, sweepsPerTimeout))
	}
	b.ledger.oldestMoved = math.MaxUint64
	safe = b.ledger.appendEdges(safe)
	b.mu.Unlock()
	b.host.trackers.touch(safe)
}

func (b *boltTask) timeOut(overdue []tuple.Span) {
	if len(overdue) == 0 {
		return
	}
	sum := b.ledger.writeOff(overdue, &b.fold)
	b.ledger.keepCounting(sum.untracked) // they only shared a page with tracked ones
	why := b.failure(fmt.Sprintf("timed out: held for %v with no ack or fail; ack every tuple, or raise topology.message.timeout.secs", b.Settings.MessageTimeout))
	b.sampleAt = 0
	b.publish(tally{tracked: sum.tracked}, why)
	b.Warn("timeout", plural(sum.tracked, "tuple")+" "+why.Reason)
}

func (b *boltTask) processed() tuple.ID {
	if relay, ok := b.bolt.(tuple.Relay); ok {
		return relay.Processed()
	}
	return tuple.ID(b.executed.Load())
}

func (b *boltTask) progress() progress {
	// Read against the flow of tuples, so that one in flight is never missed.
	p := progress{closed: b.closed.Load(), processed: b.processed()}
	b.mu.Lock()
	p.heldTracked, p.heldUntracked = b.ledger.tracked, b.ledger.untracked
	p.endsDone, p.judgedSinceEnd = b.endsDone, b.verdicts != b.verdictsAtEnd
	b.mu.Unlock()
	p.received, p.emitted = b.inbox.total(), b.stats.Out.Load()
	return p
}

func (b *boltTask) addTo(c *stats.Component) {
	p := b.progress()
	queued := int(uint64(p.received) - min(uint64(p.received), b.stats.In.Load()))
	unprocessed := int(p.received - p.processed)
	c.Add(&b.stats, b.state(unprocessed > 0), max(unprocessed, queued+p.heldTracked))
}
