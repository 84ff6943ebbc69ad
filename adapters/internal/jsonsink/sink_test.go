package jsonsink

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/polystorm/polystorm/adapters/internal/fake"
	"github.com/polystorm/polystorm/tuple"
)

var (
	errFull   = errors.New("disk full")
	errClosed = errors.New("pipe closed")
)

// A disk finishes each write with the next of its results. A failed write takes one byte.
type disk struct {
	results chan error
	written bytes.Buffer
}

func (d *disk) Write(lines []byte) (int, error) {
	if err := <-d.results; err != nil {
		return 1, errors.Join(err, d.written.WriteByte(lines[0]))
	}
	return d.written.Write(lines)
}

func (*disk) Close() error { return nil }

func (d *disk) finish(result error) {
	d.results <- result
	synctest.Wait()
}

func open(ctx context.Context, t *testing.T) (tuple.Relay, *disk, *fake.Output) {
	d, out := &disk{results: make(chan error)}, fake.NewOutput()
	bolt := New(Destination{
		Open:        func(context.Context, tuple.Task) (io.WriteCloser, error) { return d, nil },
		Recoverable: func(err error) bool { return errors.Is(err, errFull) },
	})
	if err := bolt.Open(ctx, tuple.Task{}, out.ForBolt()); err != nil {
		t.Fatal(err)
	}
	return bolt, d, out
}

func execute(bolt tuple.Bolt, id tuple.ID, row string) {
	bolt.Execute(fake.Batch(id, []string{"n"}, row))
	synctest.Wait()
}

func TestValuesAreWrittenAsEmitted(t *testing.T) {
	e := encoder{}
	got := e.appendLines(nil, fake.Batch(0, []string{`a"`, "b", "c"}, `"x,\u00e9",[1,{"k":NaN}],123456789012345678901.0,`))
	got = e.appendLines(got, fake.Batch(1, nil, ""))
	if want := `{"a\"":"x,\u00e9","b":[1,{"k":NaN}],"c":123456789012345678901.0}` + "\n{}\n"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBatchesGatherBehindAWriteAndAreAckedAfterTheirs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bolt, d, out := open(t.Context(), t)
		for id := range tuple.ID(4) {
			execute(bolt, id, "1,")
		}
		for _, want := range []int{1, 3} {
			if acked := out.Take().Acked; acked != 0 {
				t.Errorf("%d acked before the write", acked)
			}
			if d.finish(nil); out.Take().Acked != want {
				t.Errorf("a write did not ack %d", want)
			}
		}
	})
}

func TestFullDiskHoldsInputBackAndLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bolt, d, out := open(t.Context(), t)
		large := strings.Repeat("7", maxGathered)
		execute(bolt, 0, "1,")
		execute(bolt, 1, large+",")
		returned := make(chan struct{}, 1)
		go func() {
			bolt.Execute(fake.Batch(2, []string{"n"}, "3,"))
			returned <- struct{}{}
		}()
		d.finish(errFull)
		d.finish(errFull)
		if calls := out.Take(); calls.Acked > 0 || len(calls.Warnings) == 0 || bolt.Processed() > 0 || len(returned) > 0 {
			t.Errorf("while full: %+v, processed %d, unblocked %d", calls, bolt.Processed(), len(returned))
		}
		close(d.results)
		<-returned
		bolt.Signal(tuple.Signal{Kind: tuple.End})
		if d.written.String() != "{\"n\":1}\n{\"n\":"+large+"}\n{\"n\":3}\n" || out.Take().Acked != 3 {
			t.Errorf("recovered wrongly: %.40q", d.written.String())
		}
	})
}

func TestClosedPipeAbortsAndAcksNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bolt, d, out := open(t.Context(), t)
		execute(bolt, 0, "1,")
		d.finish(errClosed)
		execute(bolt, 1, "2,")
		if calls := out.Take(); calls.Acked > 0 || calls.Failed != 2 || !errors.Is(calls.Aborted, errClosed) {
			t.Errorf("calls: %+v", calls)
		}
	})
}

func TestStuckWriteDoesNotOutlastTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		bolt, d, out := open(ctx, t)
		execute(bolt, 0, "1,")
		if err := bolt.Close(); err != nil {
			t.Error(err)
		}
		if d.finish(nil); out.Take().Acked > 0 {
			t.Error("acked after Close")
		}
	})
}
