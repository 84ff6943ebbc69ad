//go:build linux

package e2e

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

const shoutBolt = `
import storm

class Shout(storm.BasicBolt):
    def process(self, tup):
        storm.emit([tup.values[0].upper()])

Shout().run()
`

func TestFluxFileInTheDocsRunsFromAMavenLayout(t *testing.T) {
	t.Parallel()
	p := newProject(t, strings.Replace(codeIn(t, "docs/flux.md", "yaml"), "parallelism: 2", "parallelism: ${shouters}", 1))
	must(t, os.MkdirAll(p.path("src/main/resources/resources"), 0o755))
	p.write("src/main/resources/resources/shout.py", shoutBolt)
	p.write("dev.properties", "shouters=3\r\n")
	r := p.start("--filter", "dev.properties")
	r.awaitOutput(8)
	r.stop(done)

	words, counts, seen := r.printed("word"), r.printed("count"), map[string]int{}
	for i, word := range words {
		seen[word]++
		wantEqual(t, "the count of "+word, counts[i], strconv.Itoa(seen[word]))
	}
	wantSame(t, "other words", without(distinct(words), []string{"NATHAN", "MIKE", "JACKSON", "GOLDA", "BERTELS"}), nil)
	r.wantFigures("shout", figures{"tasks": 3})
	r.wantFigures("words", figures{"out": len(words)})
	r.wantNoTrouble()
}

func TestExportedFluxRuns(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  words: {use: random-words, parallelism: 4}
bolts:
  total: {use: count-tuples, inputs: [words]}
  show: {use: print, inputs: [total]}`)
	export := p.command("export", "--flux")
	export.wantExit(done)

	p.topology = export.stdout.String()
	r := p.start()
	r.awaitOutput(8)
	r.stop(done)
	wantEqual(t, "totals", r.printed("global-count"), numbers(r.figure("words", "out")))
	r.wantFigures("words", figures{"tasks": 4})
}

func TestRefusedExportWritesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t, codeIn(t, "README.md", "yaml"))
	p.write("book.txt", "to be\n")
	r := p.command("export", "--flux")
	r.wantExit(failed)
	r.wantLog(`^topology.yaml:3: spout "lines" uses "file", which Storm does not have`)
	wantEqual(t, "the output", r.stdout.String(), "")
}

func TestFluxWarningsAndRefusalsReachTheUser(t *testing.T) {
	t.Parallel()
	r := newProject(t, `
name: orders
spouts: [{id: in, className: org.apache.storm.kafka.spout.KafkaSpout}]
bolts: [{id: idle, className: org.apache.storm.testing.TestWordCounter}]`).finish(failed)
	r.wantLog(`^topology.yaml:2: spout "in" .* not available yet`, `^warning: topology.yaml:3: bolt "idle" is left out`)
}
