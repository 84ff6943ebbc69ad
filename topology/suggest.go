package topology

import (
	"fmt"
	"strings"
)

// maxListed is the most names that a message spells out.
const maxListed = 20

// list joins names for a message.
func list(names []string) string {
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}

// DidYouMean returns a remark to follow a wrong name, or "" if it has none.
func DidYouMean(wrong string, names []string) string {
	if name, ok := nearest(wrong, names); ok {
		return fmt.Sprintf(" (did you mean %q?)", name)
	}
	return ""
}

// nearest returns the name that wrong is most likely a slip for.
func nearest(wrong string, names []string) (best string, found bool) {
	// Comparing takes quadratic time, and only programs write more than this.
	const longest, most = 64, 256
	if len(wrong) > longest || len(names) > most {
		return "", false
	}
	typed := []rune(strings.ToLower(wrong))
	allowed := min(len(typed)/3, 3)
	for _, name := range names {
		if len(name) > longest {
			continue
		}
		if edits := editDistance(typed, []rune(strings.ToLower(name))); edits <= allowed {
			best, found, allowed = name, true, edits-1
		}
	}
	return best, found
}

// editDistance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func editDistance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			if a[i] == b[j] {
				row[j+1] = previous[j]
				continue
			}
			row[j+1] = 1 + min(previous[j], previous[j+1], row[j])
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], 1+older[j-1])
			}
		}
	}
	return row[len(b)]
}
