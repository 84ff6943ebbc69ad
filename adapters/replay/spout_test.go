package replay

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/polystorm/polystorm/adapters/internal/fake"
	"github.com/polystorm/polystorm/tuple"
)

// scripted is a source that delivers its records and returns err.
type scripted struct {
	deliveries []tuple.Records
	err        error
}

func (s scripted) Read(_ context.Context, deliver func(*tuple.Records) error) error {
	for _, records := range s.deliveries {
		if err := deliver(&records); err != nil {
			return err
		}
	}
	return s.err
}

func script(deliveries ...tuple.Records) scripted { return scripted{deliveries: deliveries} }

// withSpout runs a test on a simulated clock.
func withSpout(t *testing.T, config Config, test func(*testing.T, tuple.Spout, *fake.Output)) {
	synctest.Test(t, func(t *testing.T) {
		spout, out := NewSpout(func(tuple.Task) (Config, error) { return config, nil }), fake.NewOutput()
		if err := spout.Open(t.Context(), tuple.Task{}, out.ForSpout()); err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		test(t, spout, out)
		if err := spout.Close(); err != nil {
			t.Error(err)
		}
	})
}

func failRow(row string) func(fake.Emitted) *tuple.Failure {
	return func(e fake.Emitted) *tuple.Failure {
		if e.Row == row {
			return boom
		}
		return nil
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v lacks %q", err, part)
		}
	}
}

func TestPoisonRecordIsRetriedAloneThenAborts(t *testing.T) {
	withSpout(t, Config{Source: script(numbered(1, 3, 0))}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		started := time.Now()
		calls := out.Drain(spout, 10, failRow("2,"))
		var suspect []bool
		for _, e := range calls.Emitted {
			if e.Row == "2," {
				suspect = append(suspect, e.Suspect)
			}
		}
		if !slices.Equal(suspect, []bool{false, false, true, true, true}) || len(calls.Emitted) != 7 {
			t.Errorf("emitted %v", calls.Emitted)
		}
		if took := time.Since(started); took != (1+2+4+8)*firstDelay {
			t.Errorf("five attempts took %v", took)
		}
		wantError(t, calls.Aborted, "1 record ", "in.txt:2: failed 5 times", boom.String(), "dead_letter")
	})
}

func TestEndsWithRecordsPendingButNotWithRetriesWaiting(t *testing.T) {
	withSpout(t, Config{Source: script(numbered(1, 2, 0))}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		spout.Next(10)
		if supply := spout.Next(10); supply != tuple.Ended {
			t.Errorf("with records pending: %v", supply)
		}
		spout.Finish([]tuple.Outcome{{MessageID: out.Take().Emitted[0].ID, Failure: boom}})
		if supply := spout.Next(10); supply != tuple.Waiting {
			t.Errorf("with a retry waiting: %v", supply)
		}
	})
}

func TestDueRetriesGoFirstAndWithinTheLimit(t *testing.T) {
	withSpout(t, Config{Source: script(numbered(1, 9, 0))}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		spout.Next(3)
		for _, e := range out.Take().Emitted {
			spout.Finish([]tuple.Outcome{{MessageID: e.ID, Failure: boom}})
		}
		<-time.After(firstDelay)
		for _, want := range []string{"1,2,", "3,4,"} {
			spout.Next(2)
			if got := out.Take().Emitted; len(got) != 2 || got[0].Row+got[1].Row != want {
				t.Errorf("emitted %v, want %s", got, want)
			}
		}
	})
}

func TestEndlessSourceKeepsTrying(t *testing.T) {
	source := script(tuple.Records{Rejects: make([]tuple.Reject, maxFailed)}, numbered(1, 1, 0))
	withSpout(t, Config{Source: source, Endless: true}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		spout.Next(1)
		supply, calls := spout.Next(1), out.Take()
		if supply != tuple.Waiting || calls.Aborted != nil || !strings.Contains(strings.Join(calls.Warnings, ""), "paused") {
			t.Errorf("supply %v after %+v", supply, calls)
		}
	})
}

func TestFiniteSourceAbortsAtTheCap(t *testing.T) {
	source := script(numbered(1, maxFailed, 0), numbered(maxFailed+1, 1, 0))
	withSpout(t, Config{Source: source}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		calls := out.Drain(spout, 4096, func(fake.Emitted) *tuple.Failure { return boom })
		wantError(t, calls.Aborted, "65536 records", "too many", "in.txt:1: ", "in.txt:5: ", "and 65531 more")
	})
}

func TestReadErrorAbortsAfterWhatWasRead(t *testing.T) {
	source := scripted{[]tuple.Records{numbered(1, 3, 0)}, errors.New("cut short")}
	withSpout(t, Config{Source: source}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		calls := out.Drain(spout, 1, failRow(""))
		if wantError(t, calls.Aborted, "cut short"); len(calls.Emitted) != 3 {
			t.Errorf("emitted %v", calls.Emitted)
		}
	})
}

func TestDeadLetters(t *testing.T) {
	records := numbered(1, 2, 0)
	records.Rejects = []tuple.Reject{{Offset: 3, Reason: "bytes", Original: []byte{0xff}}, {Offset: 4, Reason: "huge"}}
	path := filepath.Join(t.TempDir(), "dead.jsonl")
	withSpout(t, Config{Source: script(records), DeadLetter: path}, func(t *testing.T, spout tuple.Spout, out *fake.Output) {
		if calls := out.Drain(spout, 10, failRow("2,")); calls.Aborted != nil || calls.Counted != 3 || len(calls.Warnings) == 0 {
			t.Errorf("calls: %+v", calls)
		}
	})
	want := `{"file":"in.txt","line":3,"reason":"bytes","base64":"/w=="}
{"file":"in.txt","line":4,"reason":"huge"}
{"file":"in.txt","line":2,"reason":"bolt \"b\" task 2: boom","text":"2"}
`
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}
