package shell

import (
	"time"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple"
	"github.com/polystorm/polystorm/tuple/pace"
)

const (
	// batchDepth is one frame being processed and one ready behind it.
	batchDepth = 2
	// frameTime is the most work that one frame should be.
	frameTime = 50 * time.Millisecond
)

// batchBolt speaks batch frames to a bolt's child. Every command is a chunk.
type batchBolt struct {
	*bolt
	child *child
}

func (d *batchBolt) send(frame []byte) uint64 {
	d.child.stdin.send(frame)
	return d.window.endChunk(time.Now())
}

func (d *batchBolt) sendTuples(batch *tuple.Batch, lo, hi int, _ bool) {
	d.frames = multilang.AppendBatchTuples(d.frames[:0], batch, lo, hi)
	d.send(d.frames)
}

func (d *batchBolt) sendTick() uint64  { return d.send([]byte(multilang.BatchTick)) }
func (d *batchBolt) sendProbe() uint64 { return d.send([]byte(multilang.BatchPing)) }
func (d *batchBolt) owes() bool        { return true }

func (d *batchBolt) sendEnd(again bool) {
	command := multilang.BatchEnd
	if again {
		command = multilang.BatchPing
	}
	chunk := d.send([]byte(command))
	d.await(d.child, func() bool { return d.window.answered >= chunk })
}

func (d *batchBolt) handle(m *multilang.Message) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case m.Command == multilang.Ready && !d.ready:
		// A call that takes a whole frame may cost much the same whatever its size,
		// as a bulk insert does. Such frames shrink only to avoid looking hung.
		target := frameTime
		if m.WholeBatches {
			target = d.task.Settings.SubprocessTimeout / 10
		}
		d.window = newWindow(d.window.sent, target, batchDepth, pace.Max)
		d.proven = true
		d.setReady()
	case m.Command == multilang.Batch && d.ready && m.Done > d.window.answered:
		d.answer(m.Done - d.window.answered)
	}
	return m.Command == multilang.Ready || m.Command == multilang.Batch
}
