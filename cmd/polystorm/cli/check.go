package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/tuple"
)

func checkCommand(library tuple.Library) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check FILE",
		Short:   "Report every mistake in a topology, without running it",
		Example: "  polystorm check topology.yaml",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := load(cmd, args[0], library)
			if err != nil {
				return err
			}
			children, err := childOptions(cmd)
			if err != nil {
				return err
			}
			if err := children.Check(t).Err(); err != nil {
				return err
			}
			tasks := 0
			for _, c := range t.Components {
				tasks += t.TaskCount(c)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: topology %q is valid: %d components, %d tasks\n", args[0], t.Name, len(t.Components), tasks)
			return err
		},
	}
	addLoadFlags(cmd)
	return cmd
}
