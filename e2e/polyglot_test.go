//go:build linux

package e2e

import (
	"os/exec"
	"testing"
)

func TestPolyglotExampleIsExactDespiteAReplay(t *testing.T) {
	t.Parallel()
	r := &run{t: t}
	cmd := exec.Command("go", "run", "./examples/polyglot", "run", "examples/polyglot/topology.yaml")
	cmd.Dir, cmd.Stdout, cmd.Stderr = repo, &r.stdout, &r.stderr
	cmd.Env = append(environment(), "POLYSTORM_CACHE_DIR="+cacheDir, "PYTHONDONTWRITEBYTECODE=1")
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s", err, r.stderr.String())
	}
	wantEqual(t, "totals", wholeLines(r.stdout.String()), []string{
		`{"customer":"Ada","orders":3,"cents":2245}`,
		`{"customer":"Björn","orders":2,"cents":570}`,
		`{"customer":"Chidi","orders":2,"cents":1755}`,
	})
	r.wantFigures("orders", figures{"out": 8, "acked": 7, "failed": 1})
	r.wantFigures("price", figures{"in": 8})
	r.wantFigures("charge", figures{"acked": 7, "failed": 1})
	r.wantFigures("stamp", figures{"in": 7, "acked": 7})
	r.wantLog(`order 1004 failed, and will be replayed`, `the bank is busy`)
}
