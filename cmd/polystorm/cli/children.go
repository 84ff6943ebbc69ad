package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/adapters/stormjs"
	"github.com/polystorm/polystorm/python"
	"github.com/polystorm/polystorm/ruby"
	"github.com/polystorm/polystorm/shell"
)

const pathList = string(os.PathListSeparator)

// fallbackCommands go at the end of PATH. Storm's examples say python, which many
// systems no longer have.
var fallbackCommands = fstest.MapFS{"python": {Data: []byte("#!/bin/sh\nexec python3 \"$@\"\n"), Mode: 0o755}}

// languages has what the binary carries for each language, and how its
// interpreter is told where that has been unpacked.
var languages = []struct {
	name      string
	files     fs.FS
	additions func(dir string) []shell.Addition
}{
	{"python", python.SDK, func(dir string) []shell.Addition {
		// Python runs only the first sitecustomize that it finds. Ours then runs the next.
		return []shell.Addition{{Variable: "PYTHONPATH", Separator: pathList, Item: dir, First: true}}
	}},
	{"ruby", ruby.SDK, func(dir string) []shell.Addition {
		// A full path survives a wrapper that resets RUBYLIB, but RUBYOPT has no quoting.
		hook := filepath.Join(dir, "lib", "polystorm", "stand_ins")
		if strings.ContainsFunc(hook, unicode.IsSpace) {
			hook = "polystorm/stand_ins"
		}
		return []shell.Addition{
			{Variable: "RUBYLIB", Separator: pathList, Item: filepath.Join(dir, "lib")},
			{Variable: "RUBYOPT", Separator: " ", Item: "-r" + hook},
		}
	}},
	{"node", stormjs.Files, func(dir string) []shell.Addition {
		quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(filepath.Join(dir, "hook.js"))
		return []shell.Addition{{Variable: "NODE_OPTIONS", Separator: " ", Item: `--require "` + quoted + `"`}}
	}},
	{"commands", fallbackCommands, func(dir string) []shell.Addition {
		return []shell.Addition{{Variable: "PATH", Separator: pathList, Item: dir}}
	}},
}

// unpacked holds the SDKs once a command has needed them. Main removes what is temporary.
var unpacked struct {
	additions []shell.Addition
	removers  []func()
}

// childOptions unpacks the SDKs, and returns what lets children find them.
func childOptions(cmd *cobra.Command) (shell.Options, error) {
	if unpacked.additions == nil {
		s, err := loadSettings(cmd.Flags())
		if err != nil {
			return shell.Options{}, err
		}
		for _, language := range languages {
			dir, remove, err := unpackSDK(language.files, language.name, s.cacheDir)
			if err != nil {
				return shell.Options{}, err
			}
			unpacked.additions = append(unpacked.additions, language.additions(dir)...)
			unpacked.removers = append(unpacked.removers, remove)
		}
	}
	accelerate, _ := cmd.Flags().GetBool(accelerateFlag) // false for a command without the flag
	return shell.Options{Additions: unpacked.additions, Accelerate: accelerate}, nil
}

func removeUnpacked() {
	for _, remove := range unpacked.removers {
		remove()
	}
}

// childCommand returns a command with the children's environment.
func childCommand(cmd *cobra.Command, argv []string, dir string) (*exec.Cmd, error) {
	options, err := childOptions(cmd)
	if err != nil {
		return nil, err
	}
	return options.Command(argv, dir, nil)
}
