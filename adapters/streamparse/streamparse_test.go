package streamparse_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/polystorm/polystorm/adapters/streamparse"
	"github.com/polystorm/polystorm/topology"
)

// graph writes out what a topology means, without its places.
func graph(t *topology.Topology) string {
	text := fmt.Sprintln(t.Name, asJSON(t.Config))
	for _, c := range t.Components {
		text += fmt.Sprintf("%s %q x%d %s\n", c, c.Run, t.TaskCount(c), asJSON(t.ChildConfig(c)))
		for _, s := range c.Outputs {
			text += fmt.Sprintln("  emits", s.Name, s.Fields)
		}
		for _, in := range c.Inputs {
			text += fmt.Sprintln("  reads", in.From, in.Stream, in.Grouping, in.Fields)
		}
	}
	return text
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func (p *project) wantTheGraph(name string) {
	p.t.Helper()
	want, err := topology.Load("testdata/graph.yaml", nil)
	must(p.t, err)
	got := p.load(name)
	if graph(got) != graph(want) || got.Dir != p.path("src") || len(p.warnings) > 0 {
		p.t.Errorf("got, in %s and with the warnings %q:\n%s\nwant:\n%s", got.Dir, p.warnings, graph(got), graph(want))
	}
}

func TestProjectGivesTheGraphOfTheYAML(t *testing.T) {
	onBothLibraries(t, func(_ *testing.T, p *project) { p.wantTheGraph("") })
}

func TestWhatNamesAProject(t *testing.T) {
	p := newProject(t)
	p.wantTheGraph("config.json")
	p.write("topologies/second.py", "")
	p.wantTheGraph("topologies/graph.py")
	p.write("script.py", "")
	p.write("src/config.json", `{"spouts": {}}`)
	for name, want := range map[string]bool{
		"": true, "config.json": true, "topologies/graph.py": true,
		"topologies": false, "src": false, "script.py": false, "src/parts.py": false, "src/config.json": false, "absent/topology.py": false,
	} {
		if got := streamparse.Is(p.path(name)); got != want {
			t.Errorf("Is(%q) = %t", name, got)
		}
	}
}

func TestTopologyMayShareItsNameWithAModule(t *testing.T) {
	p := newProject(t)
	must(t, os.Rename(p.path("topologies/graph.py"), p.path("topologies/parts.py")))
	if got := p.load(""); got.Name != "parts" || got.Component("words") == nil {
		t.Errorf("got %s", graph(got))
	}
}

func TestConfigAsWindowsSavesIt(t *testing.T) {
	p := newProject(t)
	text, err := os.ReadFile(p.path("config.json"))
	must(t, err)
	crlf := strings.ReplaceAll(string(text), "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	must(t, err)
	for _, saved := range []string{"\ufeff" + crlf, utf16} {
		p.write("config.json", saved)
		p.wantTheGraph("topologies/graph.py")
	}
}

func TestCommandLineHasTheLastWord(t *testing.T) {
	p := newProject(t)
	p.Environment, p.Name, p.Rename = "dev", "graph", "copy"
	p.Overrides = []string{"set.by=a=b", "topology.debug=true", "list=[1, '2', 3.0]", "nothing=", "odd: key='#'"}
	got := p.load("")
	want := `{"list":[1,"2",3.0],"nothing":null,"odd: key":"#","pystorm.log.file":"class.log","pystorm.log.level":"debug",` +
		`"pystorm.log.path":".","set.by":"a=b","topology.debug":true,"topology.original_name":"graph"}`
	if asJSON(got.Config) != want || got.Name != "copy" || got.TaskCount(got.Component("words")) != 1 {
		t.Errorf("got %s\nwant the config %s", graph(got), want)
	}
}

func TestEverythingThatNeedsAJVMIsRefusedAtOnce(t *testing.T) {
	onBothLibraries(t, func(_ *testing.T, p *project) {
		p.define(
			`feed = JavaSpout.spec(full_class_name="com.example.Feed", args_list=["a", 1, 1.5, True], outputs=["word"])`,
			`save = JavaBolt.spec(serialized_java=b"x", inputs=[feed])`,
			`sink = Sink.spec(inputs={feed: Grouping.custom_serialized(b"x")})`,
			`last = Sink.spec(inputs={feed: Grouping.custom_object("com.example.ByDay", [7])})`,
		)
		p.wantLines(p.refusal(""),
			`topologies/graph.py:4: spout "feed" is the Java class com.example.Feed, which needs a JVM; write it as a streamparse Spout`,
			`topologies/graph.py:5: bolt "save" is a serialized Java object, which needs a JVM; write it as a streamparse Bolt`,
			`topologies/graph.py:6: bolt "sink" groups "feed" with a serialized Java object, which needs a JVM; use Grouping.fields`,
			`topologies/graph.py:7: bolt "last" groups "feed" with the Java class com.example.ByDay, which needs a JVM`,
		)
	})
}

func TestMsgpackIsRefusedOnTheRealPystorm(t *testing.T) {
	onBothLibraries(t, func(_ *testing.T, p *project) {
		p.write("config.json", `{"serializer": "json", "envs": {"prod": {"serializer": "msgpack"}}}`)
		p.wantLines(p.refusal(""), `config.json:1: the serializer msgpack works only on polystorm's stand-in for pystorm; run with --accelerate`)
	})
}

func TestWhatWillNotRunAsWrittenIsWarnedOf(t *testing.T) {
	p := newProject(t)
	p.write("config.json", `{"envs": {"prod": {"log": {
		"max_bytes": "1000",
		"path": "absent"}}}}`)
	p.define(
		`config = {"topology.kryo.register": ["com.example.Thing"]}`,
		`words = Words.spec(par={"dev": 3}, config={"topology.message.timeout.secs": 5})`,
		`deal = Deal.spec(inputs=[words])`,
		`sink = Sink.spec(inputs=[deal["default"]])`+"\nclass Second(Topology):",
		`words = Words.spec()`,
	)
	if got := p.load(""); got.Config["pystorm.log.path"] != nil || got.TaskCount(got.Component("words")) != 1 {
		t.Errorf("got %s", graph(got))
	}
	p.wantLines(strings.Join(p.warnings, "\n"),
		`topologies/graph.py:3: running Graph, the first topology in the file, and not Second`,
		`config.json:2: max_bytes is ignored`,
		`config.json:3: the log folder src/absent does not exist`,
		`topologies/graph.py:4: topology.kryo.register has no effect without a JVM`,
		`topologies/graph.py:5: spout "words" has no par for the environment "prod"`,
		`topologies/graph.py:5: spout "words" sets topology.message.timeout.secs, which has no effect`,
		`topologies/graph.py:7: bolt "sink" reads the direct stream "default" of "deal" without Grouping.DIRECT`,
	)
}

func TestMistakesHavePlaceAndRemedy(t *testing.T) {
	config := func(text string) func(*project) { return func(p *project) { p.write("config.json", text) } }
	for name, c := range map[string]struct {
		change func(*project)
		want   []string
	}{
		"a comma too many": {config("{\r\n\"envs\": {},\r\n}"), []string{`config.json:3: invalid JSON: invalid character '}'`}},
		"an empty config":  {config(""), []string{`config.json:1: invalid JSON`}},
		"a list":           {config("[]"), []string{`config.json:1: the file must hold one JSON object`}},
		"Latin-1":          {config("{\n\"user\": \"Ren\xe9\"}"), []string{`config.json:2: this line is not valid UTF-8`}},
		"no such folder": {config(`{"envs": {"prod": {}},` + "\n" + `"topology_specs": "flows"}`),
			[]string{`config.json:2: cannot list the topologies: open flows: no such file`}},
		"wrong values": {config(`{"envs": {"prod": {` + "\n" + `"log": "debug", "options": {` + "\n" + `"topology.debug": "yes"}}}}`),
			[]string{`config.json:2: log is "debug", but must be an object`, `config.json:3: topology.debug is "yes", but must be true or false`}},
		"nothing chosen": {func(p *project) {
			p.Environment = ""
			p.write("topologies/b.py", "")
			p.write("topologies/__init__.py", "")
		},
			[]string{`config.json:5: there are several environments; choose one with --environment: dev, prod`, `topologies: .* --name: b, graph$`}},
		"wrongly chosen": {func(p *project) { p.Environment, p.Name = "test", "b" },
			[]string{`config.json:5: there is no environment "test"`, `topologies: there is no topology "b"; the topologies are: graph`}},
		"bad options": {func(p *project) { p.Overrides = []string{"debug", "a=[", "b=.inf", "topology.workers=0"} },
			[]string{`--option debug: write it as key=value`, `--option a=\[: the value is not YAML`, `--option b=.inf: .inf is not a number`,
				`--option topology.workers=0: topology.workers is 0`}},
		"Clojure": {func(p *project) { p.Name = "old"; p.write("topologies/old.clj", "") },
			[]string{`topologies/old.clj: a topology in Clojure needs a JVM; write it as`}},
		"no class": {func(p *project) { p.write("topologies/graph.py", "") },
			[]string{`topologies/graph.py: it ended without giving a topology; define a subclass`}},
		"config that is not JSON": {func(p *project) { p.define(`config = {"a": {1}}`, `words = Words.spec()`) },
			[]string{`topologies/graph.py: it failed while loading`, `    A config takes only what JSON can hold: .* set`}},
		"a missing requirement": {func(p *project) { p.write("topologies/graph.py", "\nimport absent") },
			[]string{`topologies/graph.py:2: it failed`, `    Traceback`, `      File "topologies/graph.py", line 2`, ` +import absent`,
				`    ModuleNotFoundError`, `    Install the project's requirements for .*python3`}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			c.change(p)
			p.wantLines(p.refusal(""), c.want...)
		})
	}
}
