package cli

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"

	"github.com/polystorm/polystorm/shell"
	"github.com/polystorm/polystorm/topology"
)

// adviseOnStandIns says once that stand-ins are in front, and has options say once
// that a child runs on the real library all the same.
func adviseOnStandIns(options *shell.Options, t *topology.Topology, log *slog.Logger) {
	everywhere := options.Accelerate
	accelerated := func(c *topology.Component) bool { return c.Use == "" && (c.Accelerate || everywhere) }
	if slices.ContainsFunc(t.Components, accelerated) {
		log.Info("polystorm's stand-ins come ahead of the project's own storm, pystorm and streamparse; edits to those have no effect")
	}
	var suggested, warned sync.Once
	options.OnStockLibrary = func(c *topology.Component, library string) {
		if accelerated(c) {
			warned.Do(func() {
				log.Warn(fmt.Sprintf("%s still runs on the project's own %s; check that nothing resets its PYTHONPATH, RUBYOPT or NODE_OPTIONS, and that its interpreter is recent enough", c, library))
			})
			return
		}
		suggested.Do(func() {
			log.Info(fmt.Sprintf("%s runs on the project's own %s; if that is unedited, --accelerate puts a much faster stand-in in its place", c, library))
		})
	}
}
