package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/adapters/flux"
	"github.com/polystorm/polystorm/tuple"
)

func exportCommand(library tuple.Library) *cobra.Command {
	var asFlux bool
	cmd := &cobra.Command{
		Use:     "export --flux FILE",
		Short:   "Write a topology as Flux YAML, which Apache Storm runs",
		Example: "  polystorm export --flux topology.yaml > flux.yaml",
		Args: cobra.MatchAll(oneFile, func(*cobra.Command, []string) error {
			if !asFlux {
				return errors.New("export needs a format; add --flux")
			}
			return nil
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := load(cmd, args[0], library)
			if err != nil {
				return err
			}
			text, err := flux.Export(t, func(message string) { cmd.PrintErrln("warning: " + printable(message)) })
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(text)
			return err
		},
	}
	cmd.Flags().BoolVar(&asFlux, "flux", false, "write Flux YAML to stdout")
	addLoadFlags(cmd)
	return cmd
}
