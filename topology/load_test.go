package topology_test

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/polystorm/polystorm/topology"
)

func parse(t *testing.T, text string) *topology.Topology {
	t.Helper()
	topo, err := topology.Parse("t.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return topo
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLoad(t *testing.T) {
	const file = "testdata/wordcount.yaml"
	at := func(line int) topology.Pos { return topology.Pos{File: file, Line: line} }
	topo, err := topology.Load(file, catalog)
	if err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "name", topo.Name, "wordcount")
	equal(t, "dir", topo.Dir, dir)
	equal(t, "a built-in's outputs", topo.Component("lines").Outputs, []topology.Stream{{Name: "default", Fields: []string{"line"}}})
	equal(t, "arguments", topo.Component("feed").Run, []string{"feed", "--port", "080", "1.10", "true"})
	equal(t, "activate: false", topo.Component("feed").NoActivate, true)
	equal(t, "stateless", topo.Component("split").Stateless, true)
	equal(t, "inputs", topo.Component("split").Inputs, []topology.Input{
		{From: "lines", Stream: "default", Grouping: topology.Shuffle, Pos: at(11)},
		{From: "feed", Stream: "default", Grouping: topology.LocalOrShuffle, Pos: at(11)},
	})

	count := *topo.Component("count")
	count.Places = topology.Places{}
	equal(t, "a bolt with merged keys", &count, &topology.Component{
		Name:        "count",
		Kind:        topology.Bolt,
		Run:         []string{"ruby", "count.rb"},
		Env:         map[string]string{"RUBYOPT": "-W0", "Ratio": "1.10", "EMPTY": ""},
		Parallelism: 2,
		Tick:        250 * time.Millisecond,
		Outputs:     []topology.Stream{{Name: "default", Fields: []string{"word", "count"}, Pos: at(16)}},
		Inputs: []topology.Input{
			{From: "split", Stream: "default", Grouping: topology.Fields, Fields: []string{"word"}, Pos: at(20)},
			{From: "split", Stream: "rejects", Grouping: topology.PartialKey, Pos: at(21)},
		},
		Pos: at(12),
	})
}

func TestLoadMissingFile(t *testing.T) {
	_, err := topology.Load("absent.yaml", catalog)
	problems, _ := errors.AsType[topology.Problems](err)
	equal(t, "message", problems.Error(), "absent.yaml: cannot read the topology: no such file or directory")
}

func TestMessagesForUnprintableFiles(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("#\n", topology.MaxFileSize): "t.yaml:1: the file is over the limit of 1 MiB; keep data in files of its own",
		"config:\n  city: K\xf6ln\nname: x\n":       "t.yaml:2: this line is not valid UTF-8; save the file as UTF-8",
	} {
		equal(t, "message", messages(t, text), want)
	}
}

func TestFilesSavedOnWindows(t *testing.T) {
	text := read(t, "testdata/wordcount.yaml")
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{"CRLF": crlf, "BOM": "\ufeff" + crlf, "UTF-16": utf16} {
		equal(t, name, parse(t, saved), parse(t, text))
	}
}

func TestDefaultName(t *testing.T) {
	for file, want := range map[string]string{
		"/srv/shop/orders.yml":       "orders",
		"/srv/shop/topology.yaml":    "shop",
		"/srv/shop/orders.v2.yaml":   "orders-v2",
		"/srv/shop.io/topology.yaml": "shop-io",
		"/topology.yaml":             "topology",
	} {
		topo, err := topology.Parse(file, []byte("spouts:"))
		if err != nil {
			t.Fatal(err)
		}
		equal(t, file, topo.Name, want)
	}
}

func TestConfigReachesChildrenUntouched(t *testing.T) {
	huge := strings.Repeat("9", 400)
	for _, test := range []struct{ yaml, json string }{
		{"9007199254740993", "9007199254740993"},
		{huge, huge},
		{"[1.0, 1.10, -0, 1e3]", "[1.0,1.10,-0,1e3]"},
		{"[0x1F, 0o17, 1_000, +5, .5, -.5, 5., +1.5e3]", "[31,15,1000,5,0.5,-0.5,5.0,1.5e3]"},
		{"[0755, 02139, 1.2.3, 12:30]", `["0755","02139","1.2.3","12:30"]`},
		{"[2024-01-02, 2024-01-02T03:04:05Z]", `["2024-01-02","2024-01-02T03:04:05Z"]`},
		{`[True, no, "1", !!str 2, ~, null]`, `[true,"no","1","2",null,null]`},
		{"{a.b: 1, A.b: 2, 3: [], true: {}}", `{"3":[],"A.b":2,"a.b":1,"true":{}}`},
		{"{a: 0, <<: [{a: 1, b: 1}, {b: 2, c: 2}]}", `{"a":0,"b":1,"c":2}`},
		{"[&n {a: 1}, *n]", `[{"a":1},{"a":1}]`},
	} {
		topo := parse(t, "spouts: {s: }\nconfig:\n  myApp.Key: "+test.yaml)
		equal(t, test.yaml, encode(t, topo.ChildConfig(topo.Component("s"))["myApp.Key"]), test.json)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(read(f, "testdata/wordcount.yaml"))
	for _, all := range scenarios(f) {
		for _, s := range all {
			f.Add(s.yaml)
		}
	}
	path := filepath.Join(f.TempDir(), "t.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		write(t, path, text)
		topo, err := topology.Load(path, catalog)
		if problems, ok := errors.AsType[topology.Problems](err); ok {
			for _, p := range problems {
				if p.Pos.File != path || p.Pos.Line < 1 {
					t.Errorf("a problem has no place: %v", p)
				}
			}
			return
		}
		equal(t, "validating again", topo.Validate(catalog), nil)
		equal(t, "components numbered", len(topo.Number()), len(topo.Components))
		for _, c := range topo.Components {
			encode(t, topo.ChildConfig(c))
		}
	})
}
