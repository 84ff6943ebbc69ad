package flux

import "testing"

func TestExportLoadsAsTheSameGraph(t *testing.T) {
	t.Setenv("PATH", "/bin")
	for name, text := range map[string]string{
		"streams, groupings and settings": `
config: {topology.max.spout.pending: 9, topology.message.timeout.secs: null, topology.environment: {N: 007}}
spouts:
  words: {use: random-words, parallelism: 2}
  feed: {run: [ruby, feed.rb], outputs: {a: [x], default: [x, z], b: [x]}, env: {PATH: "/bin:/opt"}}
bolts:
  count: {use: count-words, config: {topology.tasks: 4}, inputs: [{from: words, fields: [word]}]}
  total: {use: count-tuples, inputs: [{from: count, grouping: global}, {from: words, grouping: none}]}
  work:
    run: [python3, work.py]
    tick: 1m
    parallelism: 3
    env: {ref: a}
    config: {nested: {list: [1, 2.50, null, {}], big: 123456789012345678901234567890}, empty: []}
    inputs:
      - {from: feed, stream: a, grouping: direct}
      - {from: feed, stream: b, grouping: partial-key}
      - {from: feed, grouping: partial-key, fields: [z, x]}
      - {from: total, grouping: all}
  show: {use: print, inputs: [{from: count, grouping: local}]}`,
		"tasks set at the top": `
config: {topology.tasks: 2}
spouts: {a: {use: random-words}, b: {use: random-words, config: {topology.tasks: 3}}}`,
		"text that looks like something else": `
name: "off"
config: {"${key}": ["yes", "0755", "1:30", "1e3", "~", "", "2024-01-02", "a: b # c", "é\U0001F600\n\t\"\\", '\${a}', "<<"], "<<": "1"}
spouts:
  "null": {run: [sh, -c, "echo ${HOME} ${ENV-HOME}", "1.10"], outputs: ["no", "1"], env: {A: "on", B: "10"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			original := native(t, text)
			exported, err := Export(original, func(string) {})
			must(t, err)
			files{"t.yaml": string(exported), "filter": "key=replaced\nHOME=replaced", "feed.rb": "", "work.py": ""}.enter(t)
			loaded, warnings := mustLoad(t, "t.yaml", Options{Filter: "filter", EnvFilter: true})
			wantStarts(t, warnings)
			wantGraph(t, loaded, original)
			if !Is(exported) {
				t.Errorf("this is not taken for Flux:\n%s", exported)
			}
		})
	}
}

func TestExportRefusesAllThatStormLacks(t *testing.T) {
	var warnings []string
	_, err := Export(native(t, `
config: {topology.message.timeout.secs: 0.5, topology.tick.tuple.freq.secs: 1}
spouts:
  a: {run: [a], outputs: {default: []}, activate: false}
bolts:
  b: {run: [b], inputs: [a], tick: 250ms, env: {PATH: /only}}
  c: {run: [c], inputs: [a], config: {nothing: null, pointer: {ref: x}}}
  d: {use: count-words, inputs: [a], config: {topology.debug: true}}
  e: {use: file, path: out.jsonl, inputs: [a]}
  f: {run: [f], outputs: [x], inputs: [a, {from: f, grouping: direct}]}`), func(warning string) { warnings = append(warnings, warning) })
	wantStarts(t, warnings, `native.yaml:9: bolt "f" reads "f" directly, but on Storm 2.8.3`)
	wantProblems(t, err,
		`native.yaml:1: topology.message.timeout.secs is 0.5, but Storm takes only a whole number`,
		`native.yaml:3: spout "a" has activate: false`,
		`native.yaml:3: spout "a" declares the stream "default" with no fields`,
		`native.yaml:5: bolt "b" ticks every 250ms, but Storm's ticks are whole seconds`,
		`native.yaml:5: bolt "b" replaces PATH`,
		`native.yaml:6: bolt "c": nothing is null`,
		`native.yaml:6: bolt "c": pointer is a map that Flux would take for a reference`,
		`native.yaml:7: bolt "d" becomes a TestWordCounter, which takes ticks for input`,
		`native.yaml:7: bolt "d" becomes a TestWordCounter, to which Flux cannot give config`,
		`native.yaml:8: bolt "e" uses "file", which Storm does not have`,
	)
}
