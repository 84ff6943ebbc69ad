package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/adapters/flux"
	"github.com/polystorm/polystorm/adapters/script"
	"github.com/polystorm/polystorm/adapters/streamparse"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

const accelerateFlag = "accelerate"

// The flags that mean something for only one format.
var (
	fluxFlags        = []string{"filter", "env-filter"}
	streamparseFlags = []string{"name", "environment", "override-name", "option"}
)

// topologyNames is what a folder's topology may be called, in order of preference.
var topologyNames = []string{"topology.yaml", "topology.yml", "topology.py", "topology.rb"}

// addLoadFlags adds the flags that load reads.
func addLoadFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Bool(accelerateFlag, false, "put polystorm's stand-ins ahead of the project's own storm, pystorm and streamparse")
	flags.String("filter", "", "Flux: a properties `file` with values for ${placeholders}")
	flags.Bool("env-filter", false, "Flux: replace ${ENV-NAME} with environment variables")
	flags.StringP("name", "n", "", "streamparse: the `topology` to use, if the project has several")
	flags.StringP("environment", "e", "", "streamparse: the `environment` of config.json to use, if it has several")
	flags.StringP("override-name", "N", "", "streamparse: another `name` for the topology")
	flags.StringArrayP("option", "o", nil, "streamparse: a config `key=value`; may be repeated")
	addSettings(flags)
}

// load reads and validates a topology in any format.
func load(cmd *cobra.Command, path string, library tuple.Library) (*topology.Topology, error) {
	flags, catalog := cmd.Flags(), library.Catalog()
	text := func(flag string) string { return flags.Lookup(flag).Value.String() }
	command := func(argv []string, dir string) (*exec.Cmd, error) { return childCommand(cmd, argv, dir) }
	warn := func(message string) { cmd.PrintErrln("warning: " + printable(message)) }

	path, err := topologyIn(path)
	if err != nil {
		return nil, err
	}
	isStreamparse := streamparse.Is(path)
	isFlux := !isStreamparse && !script.Is(path) && isFluxFile(path)
	for _, flag := range slices.Concat(fluxFlags, streamparseFlags) {
		if forFlux := slices.Contains(fluxFlags, flag); flags.Changed(flag) && forFlux && !isFlux {
			return nil, fmt.Errorf("--%s is for Flux YAML, which %s is not; leave it out", flag, path)
		} else if flags.Changed(flag) && !forFlux && !isStreamparse {
			return nil, fmt.Errorf("--%s is for a streamparse project, which %s is not; leave it out", flag, path)
		}
	}

	switch {
	case isStreamparse:
		overrides, err := flags.GetStringArray("option")
		if err != nil {
			return nil, err
		}
		return streamparse.Load(cmd.Context(), path, streamparse.Options{
			Name: text("name"), Environment: text("environment"), Rename: text("override-name"),
			Overrides: overrides, Command: command, Warn: warn,
		}, catalog)
	case script.Is(path):
		return script.Load(cmd.Context(), path, command, catalog)
	case isFlux:
		return flux.Load(path, flux.Options{Filter: text("filter"), EnvFilter: text("env-filter") == "true", Warn: warn}, catalog)
	default:
		return topology.Load(path, catalog)
	}
}

// topologyIn returns the topology file of a folder, and any other path as it is.
func topologyIn(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() || streamparse.Is(path) {
		return path, nil
	}
	for _, name := range topologyNames {
		if _, err := os.Stat(filepath.Join(path, name)); err == nil {
			return filepath.Join(path, name), nil
		}
	}
	return "", fmt.Errorf("%s has no topology.yaml, topology.py or topology.rb, and is no streamparse project; name the topology's file", path)
}

// isFluxFile leaves a file that it cannot read whole, or only once, to topology.Load.
func isFluxFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > topology.MaxFileSize {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && flux.Is(text)
}
