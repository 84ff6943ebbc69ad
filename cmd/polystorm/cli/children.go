package cli

import (
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/adapters/stormjs"
	"github.com/polystorm/polystorm/python"
	"github.com/polystorm/polystorm/ruby"
	"github.com/polystorm/polystorm/shell"
	"github.com/polystorm/polystorm/topology"
)

const pathList = string(os.PathListSeparator)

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
		return []shell.Addition{
			{Variable: "RUBYLIB", Separator: pathList, Item: filepath.Join(dir, "lib")},
			{Variable: "RUBYOPT", Separator: " ", Item: "-rpolystorm/stand_ins"},
		}
	}},
	{"node", stormjs.Files, func(dir string) []shell.Addition {
		quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(filepath.Join(dir, "hook.js"))
		return []shell.Addition{{Variable: "NODE_OPTIONS", Separator: " ", Item: `--require "` + quoted + `"`}}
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

// adviseOnStandIns says once that stand-ins are in front, or else has options say
// once that they could be.
func adviseOnStandIns(options *shell.Options, t *topology.Topology, log *slog.Logger) {
	var accelerated []string
	for _, c := range t.Components {
		if c.Use == "" && (c.Accelerate || options.Accelerate) {
			accelerated = append(accelerated, c.Name)
		}
	}
	if len(accelerated) > 0 {
		log.Info("polystorm's stand-ins come ahead of the project's own storm, pystorm and streamparse in: " + strings.Join(accelerated, ", "))
	}
	var once sync.Once
	options.OnStockLibrary = func(c *topology.Component, library string) {
		if !c.Accelerate && !options.Accelerate {
			once.Do(func() {
				log.Info(fmt.Sprintf("%s runs on the project's own %s; --accelerate puts a much faster stand-in in its place", c, library))
			})
		}
	}
}
