package appendfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustOpen(t *testing.T, path string) *File {
	f, err := Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func write(t *testing.T, f *File, lines string) {
	t.Helper()
	if _, err := f.Write([]byte(lines)); err != nil {
		t.Error(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestTornLineIsKeptAndEnded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	check(t, os.WriteFile(path, []byte("whole\nto"), 0o600))
	write(t, mustOpen(t, path), "new\n")
	wantContent(t, path, "whole\nto\nnew\n")
}

func TestDeletedFileIsMadeAgainWithItsFolders(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a")
	path := filepath.Join(dir, "b", "out")
	f := mustOpen(t, path)
	check(t, os.RemoveAll(dir))
	write(t, f, "new\n")
	wantContent(t, path, "new\n")
}

func TestPartialWriteIsTakenBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	f := mustOpen(t, path)
	write(t, f, "first\n")
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 9, Max: usual.Max}))
	n, err := f.Write([]byte("second\n"))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if n != 0 || err == nil {
		t.Errorf("past the size limit: wrote %d, %v", n, err)
	}
	write(t, f, "second\n")
	wantContent(t, path, "first\nsecond\n")
}

func TestLongLinesDoNotMixInAFIFO(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fifo")
	check(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDWR, 0)
	check(t, err)
	defer func() { _ = reader.Close() }()
	a, b := strings.Repeat("a", 1<<20)+"\n", strings.Repeat("b", 1<<20)+"\n"
	var writing sync.WaitGroup
	for _, line := range []string{a, b} {
		f := mustOpen(t, path)
		writing.Go(func() { write(t, f, line) })
	}
	got := make([]byte, len(a+b))
	_, err = io.ReadFull(reader, got)
	check(t, err)
	if writing.Wait(); string(got) != a+b && string(got) != b+a {
		t.Error("the lines were mixed")
	}
}

func TestOpenGivesUpOnAFIFOWithNoReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fifo")
	check(t, syscall.Mkfifo(path, 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, path); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	// The abandoned open is closed once a reader lets it finish.
	if text, err := os.ReadFile(path); err != nil || len(text) > 0 {
		t.Errorf("read %q, %v", text, err)
	}
}
