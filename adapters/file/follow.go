package file

import (
	"context"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

const (
	pollInterval = 50 * time.Millisecond
	// maxHeldOpen is how many followed files keep a descriptor between reads.
	maxHeldOpen = 64
	// settleTime is how long a new file that may be half-made must stay unchanged.
	settleTime = 2 * time.Second
	// maxCopyTime is how long a new file may keep growing and still be taken for a copy.
	maxCopyTime = time.Minute
	// A file that was rotated away may still be written to. Once it has been
	// quiet for lastLineWait its last line needs no newline, and after forgetAfter
	// it is no longer watched.
	lastLineWait = 5 * time.Second
	forgetAfter  = 5 * time.Minute
)

// A follower is the source that reads files as they appear and grow. It polls,
// which works on every file system and needs no descriptor for each file.
type follower struct {
	spec *spec
	log  *slog.Logger
	pump *pump

	tails    []*tail // oldest first, so a rotated file is read before its successor
	byID     map[fileID]*tail
	held     []*tail // those with open files, least recently read first
	settling map[fileID]sighting
	started  time.Time

	// These last for one sweep.
	folders   map[string][]input // the files in each folder that was searched
	rotations []rotation
}

// A sighting is a new file that is not being read yet.
type sighting struct {
	info           fs.FileInfo
	first, changed time.Time
}

func newFollower(s *spec, log *slog.Logger) *follower {
	return &follower{spec: s, log: log, byID: map[fileID]*tail{}, started: time.Now()}
}

func (f *follower) Read(ctx context.Context, deliver func(*tuple.Records) error) error {
	f.pump = newPump(readSize, deliver)
	defer func() {
		for _, t := range f.tails {
			t.close()
		}
	}()
	for {
		if err := f.sweep(ctx, time.Now()); err != nil {
			return err
		}
		// Each file costs a system call a sweep, so many files are polled less often.
		pause := max(pollInterval, time.Duration(len(f.tails))*100*time.Microsecond)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// sweep reads what has been added to known files, and then new files.
func (f *follower) sweep(ctx context.Context, now time.Time) error {
	inputs, _, err := f.spec.paths.expand()
	if err != nil {
		return ignoreMissing(err)
	}
	inputs = slices.DeleteFunc(inputs, func(in input) bool { return !in.isRegular() })
	matched := make(map[fileID]input, len(inputs))
	for _, in := range inputs {
		matched[identify(in.info)] = in
	}
	f.folders, f.rotations = map[string][]input{}, nil
	for _, t := range f.tails {
		if f.isForgotten(t) {
			continue
		}
		if in, ok := matched[t.id]; ok {
			t.active = now
			err = f.readOn(t, in, now)
		} else {
			err = f.chase(t, now)
		}
		if err != nil {
			return err
		}
	}
	f.tails = slices.DeleteFunc(f.tails, f.isForgotten)
	for _, in := range f.skipped(matched) {
		if err := f.adopt(ctx, in, now); err != nil {
			return err
		}
	}
	return f.adoptNew(ctx, inputs, now)
}

func (f *follower) adoptNew(ctx context.Context, inputs []input, now time.Time) error {
	earlier, known := f.settling, f.tails
	f.settling = map[fileID]sighting{}
	for _, in := range inputs {
		id := identify(in.info)
		if f.byID[id] != nil {
			continue
		}
		seen, before := earlier[id]
		if !before {
			seen.first = now
		}
		if !isUnchanged(seen.info, in.info) {
			seen.info, seen.changed = in.info, now
		}
		halfMade := isArchive(in) || now.Sub(seen.first) < maxCopyTime && mayBeCopy(in, known)
		if halfMade && now.Sub(seen.changed) < settleTime {
			f.settling[id] = seen
		} else if err := f.adopt(ctx, in, now); err != nil {
			return err
		}
	}
	return nil
}

func (f *follower) adopt(ctx context.Context, in input, now time.Time) error {
	t, parser := f.track(in, now), f.spec.newParser(in.path, &f.pump.records)
	if isArchive(in) {
		t.read = in.info
		return ignoreMissing(f.pump.readFile(ctx, in.path, parser))
	}
	t.parser = parser
	return f.readOn(t, in, now)
}

// isArchive is true of a file that can only be read whole.
func isArchive(in input) bool { return strings.HasSuffix(in.path, ".gz") }

// mayBeCopy is true of what could be, or become, the copy that is made of a
// known file just before it is truncated. Reading that would repeat its lines.
func mayBeCopy(in input, known []*tail) bool {
	if len(known) == 0 {
		return false
	}
	head := readHead(in.path)
	return len(head) == 0 || slices.ContainsFunc(known, func(t *tail) bool { return t.cursor.resembles(head) })
}

func (f *follower) track(in input, now time.Time) *tail {
	t := &tail{id: identify(in.info), path: in.path, active: now}
	f.tails, f.byID[t.id] = append(f.tails, t), t
	return t
}

func (f *follower) isForgotten(t *tail) bool { return f.byID[t.id] != t }

func (f *follower) forget(t *tail) {
	t.close()
	delete(f.byID, t.id)
}

// readOn reads what has been added to t, which was last seen as in.
func (f *follower) readOn(t *tail, in input, now time.Time) error {
	if t.path != in.path && t.parser != nil {
		t.parser.name = f.spec.paths.name(in.path)
	}
	t.path = in.path
	if isUnchanged(t.read, in.info) {
		return nil
	}
	if t.parser == nil {
		f.forget(t) // it has been replaced, so the next sweep takes it as new
		return nil
	}
	if open, err := t.open(); !open {
		return err
	}
	f.holdOpen(t)
	err := f.readAcrossTruncation(t, in.info.Size(), now)
	t.read, t.active = in.info, now
	return err
}

// holdOpen lets t keep its descriptor, at the cost of the file read longest ago.
func (f *follower) holdOpen(t *tail) {
	f.held = append(slices.DeleteFunc(f.held, func(other *tail) bool { return other == t || other.file == nil }), t)
	if len(f.held) > maxHeldOpen {
		f.held[0].close()
	}
}
