package file

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A rotation is the moving, or copying, of a followed file to another name in its folder.
type rotation struct {
	from string
	to   input
}

var digits = regexp.MustCompile(`[0-9]+`)

// precedes reports whether in is a later generation of the same file: no older,
// and named alike but for the number or date that rotation added.
func (r rotation) precedes(in input) bool {
	stem := strings.TrimSuffix(r.from, filepath.Ext(r.from))
	shape := func(path string) (string, bool) {
		suffix, found := strings.CutPrefix(path, stem)
		return digits.ReplaceAllString(suffix, "0"), found
	}
	want, sameStem := shape(r.to.path)
	got, related := shape(in.path)
	return sameStem && related && got == want && !in.info.ModTime().Before(r.to.info.ModTime())
}

// skipped returns, oldest first, the files that were both written and rotated
// away between two sweeps, as happens while slow bolts hold reading back.
func (f *follower) skipped(matched map[fileID]input) (files []input) {
	for _, r := range f.rotations {
		for _, in := range f.filesIn(filepath.Dir(r.from)) {
			_, isMatched := matched[identify(in.info)]
			listed := slices.ContainsFunc(files, func(other input) bool { return other.path == in.path })
			if !isMatched && !listed && !f.isKnown(in) && in.info.ModTime().After(f.started) && r.precedes(in) {
				files = append(files, in)
			}
		}
	}
	slices.SortFunc(files, func(a, b input) int { return a.info.ModTime().Compare(b.info.ModTime()) })
	return files
}
