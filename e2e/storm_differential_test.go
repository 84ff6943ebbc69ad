//go:build linux

package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"text/template"
)

// stormTaskOffset is added to the task of a direct emit on Storm. Storm 2.8.3 dies of
// any task that fits in 32 bits, and keeps only the low 32 bits of a larger one.
const stormTaskOffset = 1 << 32

// A stockChain names components in testdata/storm/stock.
type stockChain struct{ Name, Command, Source, Relay string }

var stockChains = []stockChain{
	{"py", "python3, on_storm.py", "Source", "Relay"},
	{"py-basic", "python3, on_storm.py", "Source", "BasicRelay"},
	{"rb", "ruby, on_storm.rb", "Source", "Relay"},
	{"js", "node, on_storm.js", "Source", "Relay"},
	{"pystorm", "python3, on_pystorm.py", "Source", "Relay"},
	{"pystorm-automatic", "python3, on_pystorm.py", "Source", "AutomaticRelay"},
	{"pystorm-batching", "python3, on_pystorm.py", "ReliableSource", "BatchingRelay"},
}

func TestStockComponentsSeeTheSameAsOnStorm(t *testing.T) {
	p := newStockProject(t, stormTaskOffset)
	p.runOnStorm("topology.yaml", []fs.FS{os.DirFS(p.path(mavenScripts))}, "every outcome", p.settled)
	onStorm := p.testimonies()
	for _, chain := range stockChains {
		if source := onStorm[chain.Name+"-source[0]"]; source.count("fail") == 0 || source.count("ack") <= len(stockValues) {
			t.Fatalf("on Storm, %s did not ack and fail as the cases say: %q", chain.Name, source.events)
		}
	}

	for name, flags := range map[string][]string{"real libraries": nil, "stand-ins": {"--accelerate"}} {
		t.Run(name, func(t *testing.T) {
			ours := newStockProject(t, 0).testify(flags...)
			for task, said := range ours {
				if standIn := strings.Contains(said.stack, cacheDir); standIn != (flags != nil) {
					t.Errorf("%s ran on the wrong library:\n%s", task, said.stack)
				}
			}
			for _, disagreement := range disagreements(onStorm, ours) {
				t.Error(disagreement)
			}
		})
	}

	t.Run("a library that drops anchors is caught", func(t *testing.T) {
		p := newStockProject(t, 0)
		const library = mavenScripts + "/storm.rb"
		p.write(library, p.read(library)+"\nclass Storm::Bolt; def emit(values, args) = super(values, args.except(:anchors)); end")
		const want = `rb-source[0], only on Storm: fail {"id":"one child of three fails"}`
		if found := disagreements(onStorm, p.testify()); !slices.Contains(found, want) {
			t.Errorf("the disagreements lack %s: %q", want, found)
		}
	})
}

// newStockProject returns a Maven project that contains Storm's adapters.
func newStockProject(t *testing.T, taskOffset int) *project {
	t.Helper()
	var topology strings.Builder
	must(t, template.Must(template.ParseFiles("testdata/storm/stock.yaml.tmpl")).Execute(&topology, stockChains))
	p := newStormProject(t, topology.String(), "stock", mavenScripts)
	must(t, os.CopyFS(p.path(mavenScripts), stormAdapters()))
	script, err := json.Marshal(map[string]any{"cases": stockCases(), "task_offset": taskOffset})
	must(t, err)
	p.write("cases.json", string(script))
	p.config["cases"] = p.path("cases.json")
	p.config["custom"] = map[string]any{"list": []any{1, 2.5, "é", nil, true}}
	p.config[messageTimeout] = 47
	p.writeTopology()
	return p
}

// testify runs a stock project on polystorm.
func (p *project) testify(flags ...string) map[string]testimony {
	p.t.Helper()
	r := p.start(flags...)
	r.await("every outcome", p.settled)
	r.stop(incomplete) // an unanchored child fails
	return p.testimonies()
}

// settled reports whether every tracked case has had its last outcome, and ticks have come.
func (p *project) settled() bool {
	tracked := len(slices.DeleteFunc(stockCases(), func(c stockCase) bool { return string(c.ID) == "null" }))
	said := p.testimonies()
	return !slices.ContainsFunc(stockChains, func(chain stockChain) bool {
		source, relay := said[chain.Name+"-source[0]"], said[chain.Name+"-relay[0]"]
		if chain.Source == "ReliableSource" {
			return source.count("ack") < tracked // it acks what it gives up on
		}
		return source.count("ack")+source.count("fail") < tracked || relay.count("tick") == 0
	})
}
