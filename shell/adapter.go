package shell

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// A knownAdapter is a library that handles spout commands strictly in order, and
// queues those that arrive while it waits for task ids.
type knownAdapter struct {
	// imports matches a script that uses it.
	imports *regexp.Regexp
	// file, if set, is its source, which projects copy in beside their scripts.
	file string
}

// knownAdapters is keyed by the script's extension. storm.js is not among them:
// it starts on each command as it arrives.
var knownAdapters = map[string][]knownAdapter{
	".py": {
		{imports: regexp.MustCompile(`(?m)^(from|import) (pystorm|streamparse)\b`)},
		{imports: regexp.MustCompile(`(?m)^(from|import) storm\b`), file: "storm.py"},
	},
	".rb": {
		{imports: regexp.MustCompile(`(?m)^require(_relative)?[ (]+["'](\./)?storm(\.rb)?["']`), file: "storm.rb"},
	},
}

// commandQueue is in every version of Storm's own files, and in no namesake by chance.
var commandQueue = regexp.MustCompile(`\bpending_commands\b`)

// takesCommandsAhead reports whether a spout program may be sent several commands
// at once. Storm never does that, so only a known adapter is safe.
func takesCommandsAhead(argv []string, dir string) bool {
	for _, script := range argv {
		if !filepath.IsAbs(script) {
			script = filepath.Join(dir, script)
		}
		adapters, isScript := knownAdapters[filepath.Ext(script)]
		if !isScript {
			continue
		}
		for _, a := range adapters {
			if fileMatches(script, a.imports) && (a.file == "" || fileMatches(filepath.Join(filepath.Dir(script), a.file), commandQueue)) {
				return true
			}
		}
		break // any later script is only this one's argument
	}
	return false
}

func fileMatches(path string, pattern *regexp.Regexp) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer closeAll([]*os.File{f})
	head, err := io.ReadAll(io.LimitReader(f, 64<<10))
	return err == nil && pattern.Match(head)
}
