//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// The commands of word counts on published libraries, less the component's name.
const (
	onStormPy = "python3, adapters/wordcount.py, "
	onStormRb = "ruby, adapters/wordcount.rb, "
	onStormJs = "node, adapters/wordcount.js, "
	onPystorm = "python3, adapters/pystorm_wordcount.py, "
)

// Each library's Split fails its first tuple, so exact counts take one replay.
func TestComponentsOnPublishedLibrariesRunUnchanged(t *testing.T) {
	type components struct{ spout, split, count, tick string }
	each(t, map[string]components{
		"storm.py":                     {onStormPy + "Sentences", onStormPy + "Split", onStormPy + "Count", "1h"},
		"storm.rb":                     {onStormRb + "Sentences", onStormRb + "Split", onStormRb + "Count", "1h"},
		"storm.js":                     {onStormJs + "Sentences", onStormJs + "Split", onStormJs + "Count", "1h"},
		"three languages":              {onStormJs + "Sentences", onStormRb + "Split", onStormPy + "Count", "1h"},
		"pystorm":                      {onPystorm + "Sentences", onPystorm + "Split", onPystorm + "Count", "1h"},
		"pystorm ReliableSpout":        {onPystorm + "ReliableSentences", onPystorm + "Split", onPystorm + "Count", "1h"},
		"pystorm BatchingBolt":         {onPystorm + "Sentences", onPystorm + "Split", onPystorm + "BatchingCount", "100ms"},
		"pystorm TicklessBatchingBolt": {onPystorm + "Sentences", onPystorm + "Split", onPystorm + "TicklessCount", "1h"},
	}, func(t *testing.T, c components) {
		p := newProject(t, fmt.Sprintf(`
spouts:
  sentences: {run: [%s], outputs: [sentence]}
bolts:
  split: {run: [%s], inputs: [sentences], outputs: [word]}
  count: {run: [%s], tick: %s, parallelism: 2, inputs: [{from: split, fields: [word]}], outputs: [word, count]}
  show: {use: print, inputs: [count]}`, c.spout, c.split, c.count, c.tick))
		sentences := make([]string, scaled(300, 10_000))
		for i := range sentences {
			sentences[i] = fmt.Sprintf(`the "café" at \%d ends 😀 end %d`, i%7, i%100)
		}
		p.input(sentences...)

		r := p.start()
		r.await("every ack", func() bool { return strings.Count(r.stderr.String(), ": acked ") >= len(sentences) })
		r.stop(done)
		wantCounts(t, r, tally(strings.Fields(strings.Join(sentences, " "))))
		r.wantFigures("sentences", figures{"out": len(sentences) + 1, "acked": len(sentences), "failed": 1, "restarts": 0})
		r.wantNoLog(`^\S+ (warning|error): (spout|bolt "count")`)
	})
}

// wantCounts checks the sum of the counts printed for each word.
func wantCounts(t *testing.T, r *run, want map[string]int) {
	t.Helper()
	got, counts := map[string]int{}, r.printed("count")
	for i, word := range r.printed("word") {
		got[word] += atoi(t, counts[i])
	}
	entries := func(counts map[string]int) (all []string) {
		for word, n := range counts {
			all = append(all, fmt.Sprint(n, " ", word))
		}
		return all
	}
	wantSame(t, "counts", entries(got), entries(want))
}
