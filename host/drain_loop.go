package host

import (
	"context"
	"fmt"
	"time"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// drain carries out a drain's orders until every task is closed or ctx ends.
func (h *Host) drain(ctx context.Context) {
	d := newDrain(h.graph, h.numbering, h.settings.MessageTimeout)
	look := func(id topology.TaskID) progress { return h.tasks[id-1].progress() }
	for {
		orders, active := d.step(look, time.Now(), isClosed(h.outOfPatience))
		if d.done() {
			return
		}
		for _, o := range orders {
			h.tasks[o.task-1].(*boltTask).obey(ctx, o.verb)
		}
		var poll <-chan time.Time
		if active {
			poll = time.After(drainPoll)
		}
		select {
		case <-h.prompted:
		case <-poll:
		case <-ctx.Done():
			return
		}
	}
}

func (b *boltTask) obey(ctx context.Context, v verb) {
	switch v {
	case end, endAgain:
		if b.Settings.Tick > 0 {
			b.inbox.signal(tuple.Signal{Kind: tuple.Tick, Last: true})
		}
		b.inbox.signal(tuple.Signal{Kind: tuple.End, Again: v == endAgain})
	case await:
		go b.sayAwaited(ctx)
	case retire:
		b.inbox.close()
	}
}

// sayAwaited explains a wait for the bolt's acks, if it lasts long enough to be noticed.
func (b *boltTask) sayAwaited(ctx context.Context) {
	if !sleep(ctx, min(time.Second, b.Settings.MessageTimeout/4)) {
		return
	}
	if p := b.progress(); p.heldTracked+p.heldUntracked > 0 {
		b.Log.Info(fmt.Sprintf("no more input is coming; waiting up to %v for it to ack %s. A bolt that acks every tuple ends at once",
			b.Settings.MessageTimeout, plural(p.heldTracked+p.heldUntracked, "tuple")))
	}
}
