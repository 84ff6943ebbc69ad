//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Two word counts that change language at every step.
const portableTopology = `
name: portable
spouts:
  py-lines: {run: [python3, components.py, Lines], outputs: [line]}
  rb-lines: {run: [ruby, components.rb, Lines], outputs: [line]}
bolts:
  rb-split: {run: [ruby, components.rb, Split], inputs: [py-lines], outputs: {default: [word], comments: [line]}}
  py-split: {run: [python3, components.py, Split], inputs: [rb-lines], outputs: {default: [word], comments: [line]}}
  py-count:
    run: [python3, components.py, Count]
    config: {spout: py-lines}
    parallelism: 2
    tick: 1s
    inputs: [{from: rb-split, fields: [word]}]
    outputs: [counts]
  rb-count:
    run: [ruby, components.rb, Count]
    config: {spout: rb-lines}
    parallelism: 2
    tick: 1s
    inputs: [{from: py-split, fields: [word]}]
    outputs: [counts]
  record:
    run: [python3, components.py, Record]
    inputs: [py-count, rb-count, {from: py-split, stream: comments}, {from: rb-split, stream: comments}]`

func TestAnExportedTopologyGivesTheSameResultsOnStorm(t *testing.T) {
	const comment = "# not ${counted}: yes"
	lines := []string{"stumble once", comment}
	for i := range 200 {
		lines = append(lines, fmt.Sprintf(`the "café" at \%d ends 😀 end %d`, i%7, i%30))
	}
	p := newStormProject(t, portableTopology, "portable", ".")
	p.config["lines"] = lines
	totals := func(language string) []string { return p.notes("journal/events", "record "+language+"-count default ") }
	counted := func() bool { return len(totals("py"))+len(totals("rb")) == 4 }
	check := func(engine string) {
		outcomes := []string{"fail 0"}
		for number := range lines {
			outcomes = append(outcomes, fmt.Sprint("ack ", number))
		}
		words := strings.Fields(strings.Join(slices.Concat(lines[:1], lines[2:]), " "))
		for _, language := range []string{"py", "rb"} {
			where := " in " + language + " on " + engine
			wantSame(t, "outcomes"+where, p.notes("journal/events", language+"-lines "), outcomes)
			wantSame(t, "comments"+where, p.notes("journal/events", "record "+language+"-split comments "), []string{`"` + comment + `"`})
			counts := map[string]int{}
			for _, ofOneTask := range totals(language) {
				must(t, json.Unmarshal([]byte(ofOneTask), &counts)) // a word that both tasks had would come out short
			}
			wantEqual(t, "counts"+where, counts, tally(words))
		}
	}

	r := p.start()
	r.await("every task's counts", counted)
	r.stop(done)
	check("polystorm")

	export := p.command("export", "--flux")
	export.wantExit(done)
	p.write("flux.yaml", export.stdout.String())
	p.clearJournal()
	p.runOnStorm("flux.yaml", []fs.FS{os.DirFS("testdata/storm/portable")}, "every task's counts", counted,
		"PYTHONPATH="+filepath.Join(repo, "python"), "RUBYLIB="+filepath.Join(repo, "ruby/lib"))
	check("Storm")
}
