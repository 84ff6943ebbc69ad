package replay

import (
	"context"
	"sync"

	"github.com/polystorm/polystorm/tuple"
)

const (
	readAhead = 2  // chunks read and not yet admitted
	maxSpare  = 16 // chunks kept for their memory
	// maxSpareSize keeps a chunk that grew for one huge record from being reused.
	maxSpareSize = 2 << 20
)

// A reader runs a source in a goroutine, so that the spout never waits for input.
type reader struct {
	chunks chan *chunk // closed at the end of input
	err    error       // why it ended; set before chunks is closed
	spare  chan *chunk
	cancel context.CancelFunc

	// A read of standard input cannot be interrupted, so the goroutine may
	// outlive the spout. It must not call the host then.
	mu  sync.Mutex
	out tuple.SpoutOutput // nil once stopped
}

func startReader(ctx context.Context, source tuple.Source, out tuple.SpoutOutput) *reader {
	ctx, cancel := context.WithCancel(ctx)
	r := &reader{chunks: make(chan *chunk, readAhead), spare: make(chan *chunk, maxSpare), cancel: cancel, out: out}
	go func() {
		r.err = source.Read(ctx, func(records *tuple.Records) error { return r.deliver(ctx, records) })
		if ctx.Err() == nil { // being stopped is neither an end nor a failure
			close(r.chunks)
			r.wake()
		}
	}()
	return r
}

func (r *reader) deliver(ctx context.Context, records *tuple.Records) error {
	var c *chunk
	select {
	case c = <-r.spare:
		c.Reset()
	default:
		c = new(chunk)
	}
	c.Records, *records = *records, c.Records
	select {
	case r.chunks <- c:
		r.wake()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// poll returns a chunk if one is ready, and otherwise whether the input has ended.
func (r *reader) poll() (c *chunk, ended bool) {
	select {
	case c, open := <-r.chunks:
		return c, !open
	default:
		return nil, false
	}
}

func (r *reader) recycle(c *chunk) {
	if c.size() <= maxSpareSize {
		select {
		case r.spare <- c:
		default:
		}
	}
}

func (r *reader) wake() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.out != nil {
		r.out.Wake()
	}
}

func (r *reader) stop() {
	r.cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.out = nil
}
