package topology

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxFileSize is the most bytes that a topology file may have.
const MaxFileSize = 1 << 20

// Load reads and validates the topology file at path. Its error is a Problems
// that holds every mistake found, in the order of the file.
func Load(path string, catalog Catalog) (*Topology, error) {
	dir, text, err := readFile(path)
	if err != nil {
		return nil, Problems{unreadable(path, err)}
	}
	return (&reader{file: path}).load(dir, text, catalog)
}

// LoadGenerated is Load for text that a program has made of file. locate says
// where a line of the text came from.
func LoadGenerated(file string, text []byte, locate func(line int) Pos, catalog Catalog) (*Topology, error) {
	dir, err := filepath.Abs(filepath.Dir(file))
	if err != nil {
		return nil, Problems{unreadable(file, err)}
	}
	return (&reader{file: file, locate: locate}).load(dir, text, catalog)
}

func (r *reader) load(dir string, text []byte, catalog Catalog) (*Topology, error) {
	t, unknown, problems := r.parse(dir, text)
	if t != nil {
		problems = append(problems, t.validate(catalog, unknown)...)
	}
	return result(t, problems)
}

// Parse turns YAML into a topology that has yet to be validated. It opens
// nothing: file only gives positions, Dir and the default name. Its error is a
// Problems.
func Parse(file string, text []byte) (*Topology, error) {
	t, _, problems := (&reader{file: file}).parse(filepath.Dir(file), text)
	return result(t, problems)
}

func result(t *Topology, problems Problems) (*Topology, error) {
	if len(problems) > 0 {
		problems.Sort()
		return nil, problems
	}
	return t, nil
}

// readFile returns the file's absolute folder, and enough of its text to tell
// whether it is too large.
func readFile(path string) (dir string, text []byte, err error) {
	dir, err = filepath.Abs(filepath.Dir(path))
	if err != nil {
		return "", nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = f.Close() }() // Nothing was written, so nothing can be lost.
	text, err = io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	return dir, text, err
}

func unreadable(path string, err error) Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // The position gives the path.
	}
	return Problem{Pos{File: path}, "cannot read the topology: " + err.Error()}
}

// parse returns as much of the topology as it could read, which may be nil.
func (r *reader) parse(dir string, text []byte) (*Topology, gaps, Problems) {
	r.problems, r.gaps = new(Problems), gaps{}
	root := r.document(text)
	if root == nil {
		return nil, nil, *r.problems
	}
	t := &Topology{Name: defaultName(r.file, dir), Dir: dir, Pos: r.pos(root)}
	r.topology(t, root)
	return t, r.gaps, *r.problems
}

// defaultName never gives a name that Validate refuses: the user did not choose it.
func defaultName(file, dir string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if name == "topology" {
		name = filepath.Base(dir)
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(notInName, r) })
	if len(words) == 0 {
		return "topology"
	}
	return strings.Join(words, "-")
}
