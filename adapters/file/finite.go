package file

import (
	"context"
	"io"

	"github.com/polystorm/polystorm/tuple"
)

// finite is the source that reads its inputs to their ends, one at a time.
type finite struct {
	spec   *spec
	inputs []input
	stdin  io.Reader
}

func (f *finite) Read(ctx context.Context, deliver func(*tuple.Records) error) (err error) {
	pump := newPump(readSize, deliver)
	for _, in := range f.inputs {
		parser := f.spec.newParser(in.path, &pump.records)
		if in.path == stdinPath {
			err = pump.readAll(f.stdin, parser)
		} else {
			err = pump.readFile(ctx, in.path, parser)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
