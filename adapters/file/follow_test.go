package file

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

// A watch drives a follower one sweep at a time, on a clock of its own.
type watch struct {
	*testing.T
	dir      string
	follower *follower
	now      time.Time
	seen     []string
}

func newWatch(t *testing.T, o options, fields ...string) *watch {
	w := &watch{T: t, dir: t.TempDir()}
	task := sourceTask(w.dir, o, fields...)
	s, problems := readSpec(task.Topology, task.Component)
	check(t, problems.Err())
	w.follower = newFollower(s, task.Log)
	w.follower.started = time.Time{}
	w.follower.pump = newPump(2*fingerprintSize, func(r *tuple.Records) error {
		for i, line := range r.Offsets {
			w.seen = append(w.seen, fmt.Sprintf("%d:%s", line, strings.NewReplacer(`"`, "", ",", "").Replace(string(r.Row(i)))))
		}
		for _, reject := range r.Rejects {
			w.seen = append(w.seen, "rejected:"+string(reject.Original))
		}
		r.Reset()
		return nil
	})
	return w
}

func (w *watch) path(name string) string { return filepath.Join(w.dir, name) }

func (w *watch) add(name, text string) {
	file, err := os.OpenFile(w.path(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	check(w, err)
	_, err = file.WriteString(text)
	check(w, err)
	check(w, file.Close())
}

func (w *watch) rename(from, to string) { check(w, os.Rename(w.path(from), w.path(to))) }
func (w *watch) truncate(name string)   { check(w, os.Truncate(w.path(name), 0)) }

func (w *watch) copy(from, to string) {
	text, err := os.ReadFile(w.path(from))
	check(w, err)
	check(w, os.WriteFile(w.path(to), text, 0o600))
}

func (w *watch) sweepAfter(pause time.Duration) string {
	w.now, w.seen = w.now.Add(pause), nil
	check(w, w.follower.sweep(w.Context(), w.now))
	return strings.Join(w.seen, " ")
}

func (w *watch) wantAfter(pause time.Duration, want string) {
	w.Helper()
	if got := w.sweepAfter(pause); got != want {
		w.Fatalf("got %q, want %q", got, want)
	}
}

func (w *watch) want(want string) {
	w.Helper()
	w.wantAfter(pollInterval, want)
}

func TestFollowWaitsForFilesAndWholeLines(t *testing.T) {
	w := newWatch(t, options{"path": "*.log"})
	w.want("")
	w.add("a.log", "one\ntw")
	w.want("1:one")
	w.wantAfter(time.Hour, "")
	w.add("a.log", "o\n")
	w.add("b.log", "three\n")
	w.want("2:two 1:three")
}

func TestFollowAcrossRename(t *testing.T) {
	for _, pattern := range []string{"log", "log*"} {
		w := newWatch(t, options{"path": pattern})
		w.add("log", "a\n")
		w.want("1:a")
		w.add("log", "b\n")
		w.rename("log", "log.1")
		w.add("log", "c\n")
		w.want("2:b 1:c")
		w.add("log.1", "late\n")
		w.want("3:late")
		w.wantAfter(forgetAfter, "")
	}
}

func TestFollowFinishesADeletedFile(t *testing.T) {
	w := newWatch(t, options{"path": "log"})
	w.add("log", "a\n")
	w.want("1:a")
	w.add("log", "b\nlast")
	check(t, os.Remove(w.path("log")))
	w.want("2:b")
	w.wantAfter(lastLineWait, "3:last")
	if w.want(""); len(w.follower.tails) > 0 {
		t.Error("the file is still watched")
	}
}

func TestFollowAcrossCopyAndTruncate(t *testing.T) {
	for _, pattern := range []string{"log", "log*"} {
		w := newWatch(t, options{"path": pattern})
		w.add("log", "a\n")
		w.want("1:a")
		w.add("log", "b\n")
		w.copy("log", "log.1")
		w.want("2:b")
		w.truncate("log")
		w.add("log", "longer than before\n")
		w.want("1:longer than before")
		w.add("log", "missed\nha")
		w.copy("log", "log.1")
		w.truncate("log")
		w.add("log", "lf\n")
		w.want("2:missed 1:half")
		w.want("")
		w.wantAfter(forgetAfter, "")
	}
}

func TestFollowReadsABusyFileThatStartsLikeAnother(t *testing.T) {
	w := newWatch(t, options{"path": "*"})
	w.add("a", "start\n")
	w.want("1:start")
	w.add("b", "start\n")
	w.want("")
	w.add("b", "more\n")
	w.wantAfter(maxCopyTime, "1:start 2:more")
}

func TestFollowFindsGenerationsItNeverSaw(t *testing.T) {
	w := newWatch(t, options{"path": "app.log"})
	w.add("app.log.9", "old\n")
	check(t, os.Chtimes(w.path("app.log.9"), time.Time{}, time.Unix(1, 0)))
	w.add("app.log", "a\n")
	w.want("1:a")
	w.rename("app.log", "app.log.2")
	w.add("app.log.1", "b\n")
	w.add("app.log.lock", "unrelated\n")
	w.add("app.log", "c\n")
	w.want("1:b 1:c")
	w.want("")
}

func TestFollowRereadsARewrittenFile(t *testing.T) {
	w := newWatch(t, options{"path": "in", "format": "csv"}, "a", "b")
	w.add("in", "a,b\n1,x\n2,")
	w.want("2:1x")
	w.truncate("in")
	w.add("in", "b,a\ny,3\nz,4\n")
	w.want("rejected:2, 2:3y 3:4z")
}

func TestFollowReadsAnArchiveOnceItHasSettled(t *testing.T) {
	w := newWatch(t, options{"path": "*"})
	packed := compressed(t, "a")
	w.add("in.gz", packed[:12])
	w.want("")
	w.add("in.gz", packed[12:])
	w.wantAfter(settleTime, "")
	w.wantAfter(settleTime, "1:a")
	w.wantAfter(settleTime, "")
}

func TestFollowHoldsFewDescriptorsAndStillSeesRenames(t *testing.T) {
	w := newWatch(t, options{"path": "*.log"})
	for i := range 2 * maxHeldOpen {
		w.add(fmt.Sprintf("%03d.log", i), "a\n")
	}
	w.sweepAfter(0)
	for _, tail := range w.follower.tails[:maxHeldOpen] {
		if tail.file != nil {
			t.Fatalf("%s is still open", tail.path)
		}
	}
	w.add("000.log", "b\n")
	w.rename("000.log", "000.old")
	w.want("2:b")
}
