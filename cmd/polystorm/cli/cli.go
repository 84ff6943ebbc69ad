// Package cli is the polystorm command, and the one place that wires the other
// packages together. A program that calls Main with definitions of its own is
// polystorm with more built-ins.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/adapters/file"
	"github.com/polystorm/polystorm/adapters/stdout"
	"github.com/polystorm/polystorm/adapters/stock"
	"github.com/polystorm/polystorm/host"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// Exit codes.
const (
	exitFailed     = 1
	exitUsage      = 2
	exitIncomplete = 3
)

// Main runs the command line and exits. Topologies can name each of extra with
// `use`; one that has a built-in's name replaces it.
func Main(extra ...tuple.Definition) {
	screen := newConsole(os.Stdin, os.Stdout, os.Stderr)
	library := append(tuple.Library(extra), file.Source(screen.stdin()), file.Sink(), stdout.Print(screen.stdout()))
	library = append(library, stock.Definitions()...)
	root := &cobra.Command{
		Use:           "polystorm",
		Short:         "Run stream-processing topologies written in any mix of languages",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(runCommand(library, screen), checkCommand(library), exportCommand(library), conformCommand())

	// An error before a command has begun is a mistake on the command line.
	begun := false
	root.PersistentPreRun = func(*cobra.Command, []string) { begun = true }
	cmd, err := root.ExecuteC()
	removeUnpacked()
	var problems topology.Problems
	var incomplete *host.IncompleteError
	switch {
	case err == nil:
		os.Exit(0)
	case !begun:
		exit(exitUsage, fmt.Sprintf("polystorm: %v\nSee '%s --help'.", err, cmd.CommandPath()))
	case errors.As(err, &problems):
		exit(exitFailed, problems.Error())
	case errors.As(err, &incomplete):
		exit(exitIncomplete, "polystorm: "+err.Error())
	default:
		exit(exitFailed, "polystorm: "+err.Error())
	}
}

func exit(code int, message string) {
	fmt.Fprintln(os.Stderr, printable(message))
	os.Exit(code)
}

// oneFile accepts exactly one argument.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one topology file, such as topology.yaml", cmd.Name())
	}
	return nil
}
