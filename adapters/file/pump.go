package file

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/polystorm/polystorm/tuple"
)

const (
	// readSize keeps a read and the rows made of it within the processor's cache.
	readSize       = 64 << 10
	sampleReadSize = 4 << 10
)

// A pump moves bytes into parsers, and delivers their records after every read.
type pump struct {
	buffer  []byte
	records tuple.Records // where its parsers put them
	deliver func(*tuple.Records) error
}

func newPump(size int, deliver func(*tuple.Records) error) *pump {
	return &pump{buffer: make([]byte, size), deliver: deliver}
}

// readFile parses a whole file, which may be compressed.
func (p *pump) readFile(ctx context.Context, path string, into *parser) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	release := func() { _ = file.Close() }
	defer release()
	defer context.AfterFunc(ctx, release)() // ends a read that waits on a FIFO
	return p.readAll(file, into)
}

// readAll parses a whole stream, which may be compressed.
func (p *pump) readAll(r io.Reader, into *parser) error {
	r, err := decompress(r)
	if err != nil {
		return into.errorAhead(explain(err))
	}
	if err := p.drain(r, into); err != nil {
		return err
	}
	return p.flush(into, into.end(nil))
}

// drain parses what r has for now, which may stop in the middle of a line.
func (p *pump) drain(r io.Reader, into *parser) error {
	for {
		n, readErr := r.Read(p.buffer)
		if err := p.flush(into, into.feed(p.buffer[:n])); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return into.errorAhead(explain(readErr))
		}
	}
}

// flush delivers what has been parsed, even if the parser then failed.
func (p *pump) flush(from *parser, parseErr error) error {
	if p.records.Len() == 0 && len(p.records.Rejects) == 0 {
		return parseErr
	}
	p.records.Partition = from.name
	return cmp.Or(p.deliver(&p.records), parseErr)
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data stops short here; get a complete copy of the file")
	}
	return fmt.Errorf("cannot read on: %w", err)
}

// decompress unwraps gzip. It waits for a second byte only if the first is
// gzip's, so that a blank line typed on a terminal flows at once.
func decompress(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	for i, magic := range []byte{0x1f, 0x8b} {
		start, err := buffered.Peek(i + 1)
		if errors.Is(err, io.EOF) {
			return io.LimitReader(buffered, int64(i)), nil // a terminal would wait for a second end
		}
		if err != nil || start[i] != magic {
			return buffered, err
		}
	}
	return gzip.NewReader(buffered)
}
