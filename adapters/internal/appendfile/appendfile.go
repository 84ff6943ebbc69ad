// Package appendfile appends whole lines to a file, durably, however many
// others are appending to it too.
package appendfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// A File is a path to append to. It belongs to one goroutine.
type File struct {
	path string
	target
}

// A target is the file that a path led to when it was opened.
type target struct {
	file *os.File
	info fs.FileInfo
}

// Open creates the file and its folders at need. A FIFO opens only once it has
// a reader, which Open waits for until ctx ends.
func Open(ctx context.Context, path string) (*File, error) {
	f := &File{path: path}
	opened := make(chan error)
	go func() {
		var err error
		f.target, err = open(path)
		select {
		case opened <- err:
		case <-ctx.Done():
			_ = f.Close() // nobody is left to tell
		}
	}()
	select {
	case err := <-opened:
		if err != nil {
			return nil, err
		}
		return f, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Write appends lines, which end in a newline. In a regular file they start on
// a line of their own and are on disk when Write succeeds. After an error the
// caller may try again with lines[n:].
func (f *File) Write(lines []byte) (n int, err error) {
	if err := f.reopenIfMoved(); err != nil {
		return 0, err
	}
	if f.isStandardStream() || !f.info.Mode().IsRegular() {
		return f.writeStream(lines)
	}
	if err := appendDurably(f.file, lines); err != nil {
		return 0, err
	}
	return len(lines), nil
}

// Close releases the file.
func (f *File) Close() error {
	if f.isStandardStream() {
		return nil
	}
	return f.file.Close()
}

// reopenIfMoved keeps lines out of a file that was rotated, or deleted to make room.
func (f *File) reopenIfMoved() error {
	if now, err := os.Stat(f.path); err == nil && os.SameFile(now, f.info) {
		return nil
	}
	fresh, err := open(f.path)
	if err != nil {
		return err
	}
	_ = f.Close() // all that was reported as written has been synced
	f.target = fresh
	return nil
}

func (t target) isStandardStream() bool { return t.file == os.Stdout || t.file == os.Stderr }

// streamLocks holds a *sync.Mutex for each pipe or device, by inode. A pipe
// mixes the bytes of large writes, and not every system lets flock guard one.
var streamLocks sync.Map

func (t target) writeStream(lines []byte) (int, error) {
	inode := t.info.Sys().(*syscall.Stat_t).Ino
	entry, _ := streamLocks.LoadOrStore(inode, new(sync.Mutex))
	lock := entry.(*sync.Mutex)
	lock.Lock()
	defer lock.Unlock()
	return t.file.Write(lines)
}

func open(path string) (target, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		info, err = create(path)
	}
	if err != nil {
		return target{}, err
	}
	// Opening these again would give a second position in the same output.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := standard.Stat(); err == nil && os.SameFile(own, info) {
			return target{standard, info}, nil
		}
	}
	access := os.O_WRONLY
	if info.Mode().IsRegular() {
		access = os.O_RDWR // to see how the last line ends
	}
	file, err := os.OpenFile(path, access|os.O_APPEND, 0)
	return target{file, info}, err
}

// create makes an empty file whose name will survive a power cut.
func create(path string) (fs.FileInfo, error) {
	if err := makeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	return info, errors.Join(err, file.Close(), syncDir(filepath.Dir(path)))
}

func makeDir(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDir(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(parent)
}

func syncDir(dir string) error {
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	if err = file.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil // some network file systems sync files only
	}
	return errors.Join(err, file.Close())
}
