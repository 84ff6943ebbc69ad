package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"runtime/pprof"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/polystorm/polystorm/host"
	"github.com/polystorm/polystorm/shell"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

func runCommand(library tuple.Library, screen *console) *cobra.Command {
	var duration time.Duration
	var profile string
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a topology on this machine",
		Long: `Run a topology on this machine, until its sources end or it is stopped.

FILE is our YAML, Flux YAML, a Python or Ruby script that builds a topology, or a
folder: a streamparse project, or one with a topology.yaml, .py or .rb.

Results go to stdout; logs, progress and the summary to stderr. Ctrl-C or SIGTERM
stops the spouts and lets the bolts drain. A second one ends the run at once.

Exit status: 0 done, 1 failed, 2 bad command line, 3 the results may be incomplete.`,
		Example: "  polystorm run topology.yaml\n  polystorm run topology.yaml --for 10s\n  polystorm run my-streamparse-project --accelerate",
		Args: cobra.MatchAll(oneFile, func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("for") && duration <= 0 {
				return errors.New("--for needs a positive duration, such as 10s")
			}
			return nil
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(cmd.Flags())
			if err != nil {
				return err
			}
			t, err := load(cmd, args[0], library)
			if err != nil {
				return err
			}
			children, err := childOptions(cmd)
			if err != nil {
				return err
			}
			log := slog.New(&logHandler{out: screen.stderr(), level: s.logLevel})
			adviseOnStandIns(&children, t, log)
			return profiled(profile, func() error { return run(cmd.Context(), t, factory{library, children}, log, screen, duration) })
		},
	}
	cmd.Flags().DurationVar(&duration, "for", 0, "stop after this long, counted from when all tasks are ready")
	cmd.Flags().StringVar(&profile, "cpu-profile", "", "write a CPU profile of the host and its Go components to `file`")
	addLoadFlags(cmd)
	return cmd
}

// A factory runs `run` components as child processes, and the rest from the library.
type factory struct {
	library tuple.Library
	shell   shell.Options
}

func (f factory) Define(c *topology.Component) (tuple.Definition, bool) {
	if c.Use == "" {
		return shell.Define(c, f.shell), true
	}
	return f.library.Define(c)
}

func run(ctx context.Context, t *topology.Topology, components factory, log *slog.Logger, screen *console, duration time.Duration) error {
	h, err := host.New(t, components, log)
	if err != nil {
		return err
	}

	// With SIGPIPE caught, a closed stdout is an error that print reports.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go stopOnSignal(signals, h, log)
	if duration > 0 {
		go func() {
			<-h.Ready()
			time.AfterFunc(duration, h.Stop)
		}()
	}

	started := time.Now()
	stopProgress := showProgress(screen, t.Name, h.Stats)
	err = h.Run(ctx)
	stopProgress()
	select {
	case <-h.Ready():
		writeSummary(screen.stderr(), t.Name, time.Since(started), h.Stats())
	default: // it never started, so there is nothing to sum up
	}
	return err
}

// stopOnSignal stops gracefully at the first signal, and exits at the second.
// Children need no help then: each has a guard that ends it with the host.
func stopOnSignal(signals <-chan os.Signal, h *host.Host, log *slog.Logger) {
	<-signals
	h.Stop()
	go log.Info("stopping: the bolts are draining. Signal again to end at once")
	second := <-signals
	os.Exit(128 + int(second.(syscall.Signal)))
}

// profiled calls work, under the CPU profiler if path is set.
func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(f); err == nil {
		err = work()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, f.Close())
}
