package cli

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/multilang/conform"
)

var dialectTitles = map[conform.Dialect]string{conform.Storm: "Storm's dialect", conform.Batch: "Batch frames"}

func conformCommand() *cobra.Command {
	var suite conform.Suite
	var only, dialect string
	dialects := []conform.Dialect{conform.Storm, conform.Batch}
	cmd := &cobra.Command{
		Use:     "conform -- COMMAND [ARGUMENT...]",
		Short:   "Check a multilang adapter against the protocol",
		Long:    "Check a multilang adapter against the protocol. COMMAND runs the probe that docs/conformance.md specifies.",
		Example: "  polystorm conform -- ruby probe.rb",
		Args: func(_ *cobra.Command, args []string) (err error) {
			var mistakes []error
			if len(args) == 0 {
				mistakes = append(mistakes, errors.New("conform takes the command that runs a probe, as in: polystorm conform -- ruby probe.rb"))
			}
			if dialect != "" && dialectTitles[conform.Dialect(dialect)] == "" {
				mistakes = append(mistakes, fmt.Errorf("--dialect is %q; use storm or batch", dialect))
			} else if dialect != "" {
				dialects = []conform.Dialect{conform.Dialect(dialect)}
			}
			if suite.Timeout <= 0 {
				mistakes = append(mistakes, fmt.Errorf("--timeout is %v; give a length of time, such as 10s", suite.Timeout))
			}
			if suite.Only, err = regexp.Compile(only); err != nil {
				mistakes = append(mistakes, fmt.Errorf("--only: %w", err))
			} else if !suite.PicksAny(dialects...) {
				mistakes = append(mistakes, fmt.Errorf("--only %q matches no check; run without it to see their names", only))
			}
			return errors.Join(mistakes...)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			suite.Command = func() (*exec.Cmd, error) { return childCommand(cmd, args, ".") }
			return runSuite(cmd, suite, dialects...)
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringVar(&dialect, "dialect", "", "check only one dialect: storm or batch")
	cmd.Flags().StringVar(&only, "only", "", "run only the checks whose names match this regular expression")
	cmd.Flags().DurationVar(&suite.Timeout, "timeout", 10*time.Second, "the time allowed for each check, starting the probe included")
	return cmd
}

func runSuite(cmd *cobra.Command, suite conform.Suite, dialects ...conform.Dialect) error {
	say := func(format string, args ...any) {
		_, _ = fmt.Fprintln(cmd.OutOrStdout(), printable(fmt.Sprintf(format, args...)))
	}
	var passed, failed, skipped int
	for _, dialect := range dialects {
		say("%s", dialectTitles[dialect])
		for result, err := range suite.Run(dialect) {
			switch f := result.Failure; {
			case err != nil:
				return err
			case f != nil:
				failed++
				say("  FAIL  %s\n        expected  %s\n        seen      %s", result.Check, f.Expected, f.Seen)
				if f.Stderr != "" {
					say("        stderr    %s", strings.ReplaceAll(f.Stderr, "\n", "\n                  "))
				}
			case result.Skipped != "":
				skipped++
				say("  skip  %s (%s)", result.Check, result.Skipped)
			default:
				passed++
				say("  pass  %s", result.Check)
			}
		}
	}
	say("%d passed, %d failed, %d skipped", passed, failed, skipped)
	if failed > 0 {
		return errors.New("the adapter does not conform; docs/conformance.md says what the probe must do")
	}
	return nil
}
