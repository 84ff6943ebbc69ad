package file

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// chase goes on reading a file that the patterns no longer match, because it
// has been renamed or deleted.
func (f *follower) chase(t *tail, now time.Time) error {
	in, found := f.locate(t)
	if found {
		if in.path != t.path {
			f.rotations = append(f.rotations, rotation{from: t.path, to: in})
		}
		if err := f.readOn(t, in, now); err != nil {
			return err
		}
	}
	quiet := now.Sub(t.active)
	if quiet < lastLineWait {
		return nil
	}
	if !found || quiet >= forgetAfter {
		f.forget(t)
	}
	t.close() // so that deleting it frees its space
	if t.parser == nil {
		return nil
	}
	return f.pump.flush(t.parser, t.parser.end(nil))
}

// locate finds a tail's file in its old folder, or else by its descriptor.
func (f *follower) locate(t *tail) (input, bool) {
	if info, err := os.Stat(t.path); err == nil && identify(info) == t.id {
		return input{t.path, info}, true
	}
	siblings := f.filesIn(filepath.Dir(t.path))
	if i := slices.IndexFunc(siblings, func(in input) bool { return identify(in.info) == t.id }); i >= 0 {
		// Unless it is held open, a deleted file's inode may have been reused.
		if t.file != nil || t.cursor.offset == 0 || t.cursor.resembles(readHead(siblings[i].path)) {
			return siblings[i], true
		}
	}
	if t.file == nil {
		return input{}, false
	}
	info, err := t.file.Stat()
	return input{t.path, info}, err == nil
}

// filesIn returns what can be seen of the files in a folder.
func (f *follower) filesIn(dir string) []input {
	files, listed := f.folders[dir]
	if !listed {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
				files = append(files, input{filepath.Join(dir, entry.Name()), info})
			}
		}
		f.folders[dir] = files
	}
	return files
}

// readAcrossTruncation reads t up to size. If t has been truncated, it first
// takes what it missed from the copy that rotation leaves beside it.
func (f *follower) readAcrossTruncation(t *tail, size int64, now time.Time) error {
	for {
		err := f.pump.drain(stretch{&t.cursor, t.file, size}, t.parser)
		if !errors.Is(err, errRewritten) {
			return err
		}
		if copied, found := f.findCopy(t); found {
			err = f.finishFromCopy(t, copied, now)
		} else {
			err = f.startOver(t)
		}
		if err != nil {
			return err
		}
		t.cursor = cursor{}
	}
}

// findCopy returns the newest file beside t that starts as t did, is not
// followed itself, and is not older than what was read of t.
func (f *follower) findCopy(t *tail) (newest input, found bool) {
	dir := filepath.Dir(t.path)
	delete(f.folders, dir) // the copy may be younger than this sweep
	var oldest time.Time
	if t.read != nil {
		oldest = t.read.ModTime().Add(-settleTime)
	}
	for _, in := range f.filesIn(dir) {
		if !f.isKnown(in) && in.info.ModTime().After(oldest) && t.cursor.resembles(readHead(in.path)) {
			newest, found, oldest = in, true, in.info.ModTime()
		}
	}
	return newest, found
}

// isKnown is false of a file that has not been read, which includes an old copy
// that the next one has overwritten.
func (f *follower) isKnown(in input) bool {
	t := f.byID[identify(in.info)]
	return t != nil && (t.parser != nil || isUnchanged(t.read, in.info))
}

// finishFromCopy keeps t's parser. The writer knows nothing of the rotation, so
// it may finish a line in the emptied file, and writes no new header there.
func (f *follower) finishFromCopy(t *tail, copied input, now time.Time) error {
	f.track(copied, now).read = copied.info // never to be read as a new file
	f.rotations = append(f.rotations, rotation{from: t.path, to: copied})
	file, err := os.Open(copied.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	t.parser.name = f.spec.paths.name(copied.path)
	err = f.pump.drain(stretch{&t.cursor, file, copied.info.Size()}, t.parser)
	t.parser.name = f.spec.paths.name(t.path)
	t.parser.renumber()
	if errors.Is(err, errRewritten) {
		return nil // the original was read past the point where the copy ends
	}
	return err
}

func (f *follower) startOver(t *tail) error {
	f.log.Warn("a followed file was truncated or rewritten, with no copy beside it; reading it from the start",
		"file", t.parser.name, "lines_read", t.parser.line.number)
	err := f.pump.flush(t.parser, t.parser.end(errCutOff))
	t.parser = f.spec.newParser(t.path, &f.pump.records)
	return err
}
