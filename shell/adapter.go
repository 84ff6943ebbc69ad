package shell

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// An adapter is a published multilang library whose ways are known.
type adapter struct {
	// imports matches a script that uses it.
	imports *regexp.Regexp
	// file, if set, is its source, which projects copy in beside their scripts.
	file string
	// queues says that it handles spout commands strictly in order, and queues those
	// that arrive while it waits for task ids.
	queues bool
	// mute lists the commands that it never answers unless the script handles them.
	mute []string
}

// adapters is keyed by the script's extension.
var adapters = map[string][]adapter{
	".py": {
		{imports: regexp.MustCompile(`(?m)^(from|import) (pystorm|streamparse)\b`), queues: true},
		{imports: regexp.MustCompile(`(?m)^(from|import) storm\b`), file: "storm.py", queues: true},
	},
	".rb": {
		{imports: regexp.MustCompile(`(?m)^require(_relative)?[ (]+["'](\./)?storm(\.rb)?["']`), file: "storm.rb", queues: true},
	},
	".js": {
		{imports: regexp.MustCompile(`require\(["']\./storm(\.js)?["']\)`), file: "storm.js", mute: []string{"activate", "deactivate"}},
	},
}

// stormSource is in every version of Storm's own files, and in no namesake by chance.
var stormSource = regexp.MustCompile(`\b(pending_commands|taskIdsCallbacks)\b`)

// habits is what may be assumed of a program. The zero value assumes only
// what Storm does.
type habits struct {
	// library names the adapter, for messages.
	library string
	// takesAhead allows several commands at once.
	takesAhead bool
	// ignores holds the commands whose sync is not to be waited for.
	ignores map[string]bool
}

// habitsOf looks for a known adapter in the script that a command runs.
func habitsOf(argv []string, dir string) habits {
	if slices.Contains(argv, "streamparse.run") || filepath.Base(argv[0]) == "streamparse_run" {
		return habits{library: "pystorm", takesAhead: true}
	}
	// Any later script is only the first one's argument.
	i := slices.IndexFunc(argv, func(arg string) bool { return adapters[filepath.Ext(arg)] != nil })
	if i < 0 {
		return habits{}
	}
	path := inDir(dir, argv[i])
	script := head(path)
	for _, a := range adapters[filepath.Ext(path)] {
		if a.imports.Match(script) && (a.file == "" || stormSource.Match(head(filepath.Join(filepath.Dir(path), a.file)))) {
			h := habits{library: cmp.Or(a.file, "pystorm"), takesAhead: a.queues, ignores: map[string]bool{}}
			for _, command := range a.mute {
				h.ignores[command] = !regexp.MustCompile(`\b` + command + `\b`).Match(script)
			}
			return h
		}
	}
	return habits{}
}

// head returns the start of a regular file, or nothing.
func head(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	text, _ := io.ReadAll(io.LimitReader(f, 256<<10))
	return text
}
