package flux

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const withPlaceholders = `name: ${name}-${ENV-STAGE} # ${in.a.comment}
config: {hosts: ${hosts}, second: "${hosts[1]}", text: "${text}", unknown: "${unknown}"}
spouts: [{id: a, className: ` + wordSpoutClass + `, parallelism: "${tasks}"}]
`

const filter = `# a comment
name = café
tasks: 3
hosts=["a", \
       "b"]
text=\u00e9\ud83d\ude00 ${name}
`

func TestSubstitutionInFilesSavedInAnyWay(t *testing.T) {
	t.Setenv("STAGE", "dev")
	encode := func(text string, err error) string {
		must(t, err)
		return text
	}
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, saved := range map[string][2]string{
		"plain":   {withPlaceholders, filter},
		"Windows": {windows(withPlaceholders), windows(filter)},
		"UTF-16":  {encode(utf16.String(withPlaceholders)), encode(utf16.String(filter))},
		"Latin-1": {withPlaceholders, encode(charmap.ISO8859_1.NewEncoder().String(filter))},
	} {
		t.Run(name, func(t *testing.T) {
			files{"t.yaml": saved[0], "dev.properties": saved[1]}.enter(t)
			got, warnings := mustLoad(t, "t.yaml", Options{Filter: "dev.properties", EnvFilter: true})
			wantStarts(t, warnings, "t.yaml:2: ${unknown} has no value, and stays as written; set it in dev.properties")
			wantGraph(t, got, native(t, `
name: café-dev
config: {hosts: [a, b], second: b, text: "é😀 ${name}", unknown: "${unknown}"}
spouts: {a: {use: random-words, parallelism: 3}}`))
		})
	}
}

func TestPlaceholdersNeedTheirFlags(t *testing.T) {
	files{"t.yaml": "name: ${name}${ENV-STAGE}\nspouts: [{id: a, className: WORDS}]"}.enter(t)
	_, err := Load("t.yaml", Options{}, catalog)
	wantProblems(t, err, "t.yaml:1: ${name} has no value; pass --filter", "t.yaml:1: ${ENV-STAGE} has no value; pass --env-filter")
	_, err = Load("t.yaml", Options{Filter: "missing"}, catalog)
	wantProblems(t, err, "missing: cannot read the properties")
}

func TestIncludesMergeInOrder(t *testing.T) {
	files{
		"pom.xml": "",
		"deploy/t.yaml": `
config: {a: own, b: own}
includes:
  - {file: /configs/base.yaml, resource: true}
  - {file: deploy/override.yaml, override: yes}
  - {file: beside.yaml}
spouts: [{id: words, className: WORDS, parallelism: 2}]`,
		"src/main/resources/configs/base.yaml": `
name: base
config: {a: base, c: base}
includes: [{file: nested.yaml}]
spouts: [{id: words, className: com.example.Ignored}]
bolts: [{id: out, className: com.example.Overridden, parallelism: 9}]`,
		"deploy/override.yaml": "name: override\nconfig: {b: override}\nbolts: [{id: out, className: STORM.flux.examples.TestPrintBolt}]",
		"deploy/beside.yaml":   "name: late\nstreams: [{from: words, to: out, grouping: {type: SHUFFLE}}]",
	}.enter(t)
	got, warnings := mustLoad(t, "deploy/t.yaml", Options{})
	base, err := filepath.Abs("src/main/resources/configs/base.yaml")
	must(t, err)
	wantStarts(t, warnings, base+":3: includes has no effect in an included file")
	wantGraph(t, got, native(t, `
name: override
config: {a: own, b: override, c: base}
spouts: {words: {use: random-words, parallelism: 2}}
bolts: {out: {use: print, inputs: [words]}}`))
}

func TestScriptsAreFoundWhereBuildsKeepThem(t *testing.T) {
	for _, c := range []struct{ topology, other, scripts string }{
		{"t.yaml", "resources/logo.png", "."},
		{"t.yaml", "feed.py", "resources"},
		{"t.yaml", "pom.xml", "src/main/resources/resources"},
		{"src/main/resources/t.yaml", "README", "src/main/resources/resources"},
		{"src/main/resources/flux/t.yaml", "pom.xml", "src/main/resources/resources"},
		{"src/main/resources/t.yaml", "pom.xml", "multilang/resources"},
		{"topologies/t.yaml", "project.clj", "multilang/resources"},
	} {
		dir := files{
			c.topology:             "name: t\nspouts: [{id: a, className: SPOUT, constructorArgs: [[python, feed.py], [line]]}]",
			c.other:                "",
			c.scripts + "/feed.py": "",
		}.enter(t)
		if got, _ := mustLoad(t, c.topology, Options{}); got.Dir != filepath.Join(dir, c.scripts) {
			t.Errorf("%v: the folder is %s", c, got.Dir)
		}
	}
}

func TestScriptsOutsideTheChosenFolderAreWarnedOf(t *testing.T) {
	dir := files{
		"t.yaml": `
name: t
spouts:
  - {id: a, className: SPOUT, constructorArgs: [[python, feed.py, out.py], [line]]}
  - {id: b, className: SPOUT, constructorArgs: [[ruby, feed.rb], [line]]}
  - {id: c, className: SPOUT, constructorArgs: [[./feed.sh], [line]]}`,
		"multilang/resources/feed.py": "",
		"resources/feed.rb":           "",
	}.enter(t)
	_, warnings := mustLoad(t, "t.yaml", Options{})
	chosen, other := filepath.Join(dir, "multilang/resources"), filepath.Join(dir, "resources")
	wantStarts(t, warnings,
		`t.yaml:4: spout "b": feed.rb is in `+other+", but all programs run in "+chosen,
		`t.yaml:5: spout "c": ./feed.sh is in none of the folders tried (`+chosen+", "+other+", "+dir+")")
}
