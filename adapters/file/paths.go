package file

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	stdinPath = "-"
	stdinName = "stdin"
)

// A fileID tells files apart whatever their names.
type fileID struct{ device, inode uint64 }

func identify(info fs.FileInfo) fileID {
	stat := info.Sys().(*syscall.Stat_t)
	return fileID{uint64(stat.Dev), stat.Ino} //nolint:unconvert // Dev is narrower on macOS
}

// An input is a file as it was when listed, or standard input.
type input struct {
	path string
	info fs.FileInfo // nil for standard input
}

// isRegular reports whether the input can be read more than once.
func (in input) isRegular() bool { return in.info != nil && in.info.Mode().IsRegular() }

// resolve returns the absolute form of a path that is relative to dir.
func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// patterns is the path option of a source: paths and globs, relative to dir.
type patterns struct {
	dir  string
	list []string
}

// name returns what messages call a file.
func (p patterns) name(path string) string {
	if path == stdinPath {
		return stdinName
	}
	return strings.TrimPrefix(path, resolve(p.dir, ".")+"/")
}

// expand lists the inputs, each once, and the patterns that match nothing.
func (p patterns) expand() (inputs []input, unmatched []string, err error) {
	seen := map[fileID]bool{}
	for _, pattern := range p.list {
		matches, err := p.match(pattern)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot list %q: %w", pattern, err)
		}
		if len(matches) == 0 {
			unmatched = append(unmatched, pattern)
		}
		for _, in := range matches {
			var id fileID
			if in.info != nil {
				id = identify(in.info)
			}
			if !seen[id] {
				seen[id] = true
				inputs = append(inputs, in)
			}
		}
	}
	return inputs, unmatched, nil
}

func (p patterns) match(pattern string) ([]input, error) {
	if pattern == stdinPath {
		return []input{{path: stdinPath}}, nil
	}
	literal := resolve(p.dir, pattern)
	info, err := os.Stat(literal)
	switch {
	case err == nil:
		return []input{{literal, info}}, nil
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case !strings.ContainsAny(pattern, "*?[{"):
		return nil, nil
	}
	base, rest := p.split(pattern)
	names, err := doublestar.Glob(os.DirFS(base), rest, doublestar.WithFailOnIOErrors(), doublestar.WithNoHidden())
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	return regularFiles(base, names)
}

// split returns the folder in which a glob starts, and the rest of the glob.
func (p patterns) split(pattern string) (base, rest string) {
	base, rest = doublestar.SplitPattern(pattern)
	return resolve(p.dir, base), rest
}

// regularFiles leaves out folders, pipes and whatever has just been deleted.
func regularFiles(dir string, names []string) (files []input, err error) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if in := (input{path, info}); in.isRegular() {
			files = append(files, in)
		}
	}
	return files, nil
}

// covers reports whether the patterns match path, or will once it exists.
func (p patterns) covers(path string) bool {
	if info, err := os.Stat(path); err == nil {
		inputs, _, _ := p.expand() // the source's own check reports errors
		return slices.ContainsFunc(inputs, func(in input) bool { return os.SameFile(in.info, info) })
	}
	path = followLinks(path)
	return slices.ContainsFunc(p.list, func(pattern string) bool {
		base, rest := p.split(pattern)
		below, err := filepath.Rel(followLinks(base), path)
		globbed := err == nil && filepath.IsLocal(below) && doublestar.MatchUnvalidated(rest, below)
		return globbed || followLinks(resolve(p.dir, pattern)) == path
	})
}

// followLinks resolves the symbolic links in as much of a path as exists.
func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(followLinks(parent), filepath.Base(path))
	}
	return path
}
