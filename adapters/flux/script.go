package flux

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

var scriptExtensions = []string{".py", ".rb", ".js", ".mjs", ".cjs", ".sh", ".pl", ".php"}

// checkScripts reports each script that is not where its program will run. It only
// warns, since what a command takes for a script is a guess, and an export needs none.
func (l *loader) checkScripts(t *topology.Topology, candidates []string) {
	for _, c := range t.Components {
		script := scriptOf(c.Run)
		holdsIt := func(dir string) bool { return exists(filepath.Join(dir, script)) }
		if script == "" || holdsIt(t.Dir) {
			continue
		}
		if i := slices.IndexFunc(candidates, holdsIt); i >= 0 {
			l.warnf(c.Pos, "%s: %s is in %s, but all programs run in %s; put the scripts in one folder", c, script, candidates[i], t.Dir)
		} else {
			l.warnf(c.Pos, "%s: %s is in none of the folders tried (%s); correct its name, or put it in %s",
				c, script, strings.Join(candidates, ", "), t.Dir)
		}
	}
}

// scriptOf returns the script that a command names by a relative path, if it seems to.
func scriptOf(argv []string) string {
	isScript := func(path string) bool {
		return !filepath.IsAbs(path) && slices.Contains(scriptExtensions, filepath.Ext(path))
	}
	switch {
	case len(argv) > 0 && isScript(argv[0]) && strings.Contains(argv[0], "/"): // A bare name is found on the PATH.
		return argv[0]
	case len(argv) > 1 && isScript(argv[1]) && !strings.HasPrefix(argv[1], "-"):
		return argv[1]
	}
	return ""
}
