//go:build linux

package e2e

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const fluxWordCount = `
name: wordcount
spouts:
  - id: sentences
    className: org.apache.storm.flux.wrappers.spouts.FluxShellSpout
    constructorArgs: [[node, randomsentence.js], [sentence]]
bolts:
  - id: split
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs: [[python, splitsentence.py], [word]]
  - id: count
    className: org.apache.storm.testing.TestWordCounter
    parallelism: 2
  - id: log
    className: org.apache.storm.flux.wrappers.bolts.LogInfoBolt
  - id: record
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs: [[python, record.py]]
streams:
  - {from: sentences, to: split, grouping: {type: SHUFFLE}}
  - {from: split, to: count, grouping: {type: FIELDS, args: [word]}}
  - {from: count, to: log, grouping: {type: SHUFFLE}}
  - {from: sentences, to: record, grouping: {type: GLOBAL}}
  - {from: count, to: record, grouping: {type: GLOBAL}}`

// The project has no storm.py or storm.js: on Storm, the build adds them to the jar.
func TestOneFluxFileCountsWordsOnStormAndPolystorm(t *testing.T) {
	const sentences = 15
	p := newStormProject(t, fluxWordCount, "wordcount", mavenScripts)
	p.extractFluxScripts("randomsentence.js", "splitsentence.py")
	// The spout is random and endless. With one tree at a time, a sentence shows
	// that all those before it have been counted.
	p.config[maxPending] = 1
	p.writeTopology()
	enough := func() bool { return len(p.notes("journal/tuples", "sentences ")) > sentences }
	check := func(engine string) {
		var want []string
		seen := map[string]int{}
		for _, word := range strings.Fields(strings.Join(p.notes("journal/tuples", "sentences ")[:sentences], " ")) {
			seen[word]++
			want = append(want, fmt.Sprint(word, " ", seen[word]))
		}
		got := p.notes("journal/tuples", "count ")
		wantSame(t, "running counts on "+engine, got[:min(len(got), len(want))], want)
	}

	p.runOnStorm("topology.yaml", []fs.FS{os.DirFS(p.path(mavenScripts)), stormAdapters()}, "enough sentences", enough)
	check("Storm")

	p.clearJournal()
	r := p.start()
	r.await("enough sentences", enough)
	r.stop(done)
	r.wantNoTrouble()
	check("polystorm")
}

// extractFluxScripts adds scripts from Storm's flux-wrappers jar to the project.
func (p *project) extractFluxScripts(names ...string) {
	p.t.Helper()
	found, _ := filepath.Glob(stormTool("flux/flux-wrappers-*.jar"))
	if len(found) != 1 {
		p.t.Fatalf("want one flux-wrappers jar, found %v", found)
	}
	jar, err := zip.OpenReader(found[0])
	must(p.t, err)
	for _, name := range names {
		script, err := fs.ReadFile(jar, "resources/"+name)
		must(p.t, err)
		p.write(filepath.Join(mavenScripts, name), string(script))
	}
	must(p.t, jar.Close())
}
