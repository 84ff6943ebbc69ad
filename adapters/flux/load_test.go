package flux

import "testing"

func TestIsTellsTheFormatsApart(t *testing.T) {
	for text, want := range map[string]bool{
		"spouts:\n- id: a\n  className: b":                        true,
		`{"spouts": [{"id": "a", "className": "b"}]}`:             true,
		"spouts: [{id: a, className: b, parallelism: ${n}}]":      true,
		"\ufeffincludes:\r\n- file: a.yaml":                       true,
		"spouts: {a: {run: [b], config: {className: c}}}":         false,
		"spouts: {a: {run: [b]}}\nstreams: []":                    false,
		"spouts:\n- a: {run: [b]} # className: is not a key here": false,
		"": false,
	} {
		if Is([]byte(text)) != want {
			t.Errorf("Is(%q) is not %t", text, want)
		}
	}
}

func TestShellComponents(t *testing.T) {
	t.Setenv("PATH", "/bin")
	files{"t.yaml": `
name: shop
config: {topology.max.spout.pending: 200}
spouts:
  - id: feed
    className: SPOUT
    constructorArgs: [[ruby, feed.rb, 1.10], [sku, qty]]
    parallelism: 2
    cpuLoad: 10
    configMethods:
      - {name: setNamedStream, args: [rejects, [old]]}
      - {name: setNamedStream, args: [rejects, [line]]}
bolts:
  - id: tally
    className: BOLT
    constructorArgs: [[python3, tally.py]]
    parallelism: 2
    numTasks: 5
    config: {mode: map}
    properties:
      - {name: defaultStream, value: [sku, total]}
      - {name: env, value: {REPLACED: a}}
    configMethods:
      - {name: addComponentConfig, args: [topology.tick.tuple.freq.secs, 5]}
      - {name: addComponentConfig, args: [mode, method]}
      - {name: addComponentConfig, args: [limits, {ref: 1, other: [2]}]}
      - {name: setEnv, args: [{PATH: /opt/bin, DEBUG: no}]}
streams:
  - {name: unused, from: feed, to: tally, grouping: {type: FIELDS, args: [sku]}}
  - {from: feed, to: tally, grouping: {type: ALL, streamId: rejects}}
`, "feed.rb": "", "tally.py": ""}.enter(t)
	got, warnings := mustLoad(t, "t.yaml", Options{})
	wantStarts(t, warnings)
	wantGraph(t, got, native(t, `
name: shop
config: {topology.max.spout.pending: 200}
spouts:
  feed: {run: [ruby, feed.rb, "1.10"], parallelism: 2, outputs: {default: [sku, qty], rejects: [line]}}
bolts:
  tally:
    run: [python3, tally.py]
    parallelism: 5
    tick: 5s
    env: {PATH: "/bin:/opt/bin", DEBUG: "no"}
    config: {mode: map, limits: {ref: 1, other: [2]}}
    outputs: [sku, total]
    inputs: [{from: feed, fields: [sku]}, {from: feed, stream: rejects, grouping: all}]
`))
}

func TestGroupings(t *testing.T) {
	for written, want := range map[string]string{
		"type: SHUFFLE":              "grouping: shuffle",
		"type: GLOBAL":               "grouping: global",
		"type: NONE":                 "grouping: none",
		"type: DIRECT":               "grouping: direct",
		"type: LOCAL_OR_SHUFFLE":     "grouping: local-or-shuffle",
		"type: FIELDS, args: [word]": "fields: [word]",
		"type: FIELDS, args: []":     "grouping: global",

		"type: CUSTOM, customClass: {className: STORM.grouping.PartialKeyGrouping}":                              "grouping: partial-key",
		"type: CUSTOM, customClass: {className: STORM.grouping.PartialKeyGrouping, constructorArgs: [ref: key]}": "grouping: partial-key, fields: [word]",
		"type: CUSTOM, customClass: {className: STORM.testing.NGrouping, constructorArgs: [1]}":                  "grouping: global",
		"type: CUSTOM, customClass: {className: backtype.storm.testing.NGrouping, constructorArgs: [3]}":         "grouping: all",
	} {
		files{"t.yaml": `
name: t
config: {topology.multilang.serializer: backtype.storm.multilang.JsonSerializer}
components: [{id: key, className: backtype.storm.tuple.Fields, constructorArgs: [[word]]}]
spouts: [{id: a, className: backtype.storm.testing.TestWordSpout, constructorArgs: [no], parallelism: 4}]
bolts: [{id: b, className: backtype.storm.testing.TestWordCounter, parallelism: 3}]
streams: [{from: a, to: b, grouping: {` + written + `}}]`}.enter(t)
		got, _ := mustLoad(t, "t.yaml", Options{})
		wantGraph(t, got, native(t, `
name: t
spouts: {a: {use: random-words, config: {topology.max.task.parallelism: 1}}}
bolts: {b: {use: count-words, parallelism: 3, inputs: [{from: a, `+want+`}]}}`))
	}
}

func TestScalarsAreThoseOfYAML11(t *testing.T) {
	files{"t.yaml": `
name: no
config: {a: [yes, No, ON, off, "yes", y, true, ~], b: [10_000, 0755, -010, 0x1F, 0b11, 0o17, 089, 1:30, -1:00:00, 1.50, -01.5, 1:30.5, 2024-01-02]}
spouts: [{id: on, className: WORDS, parallelism: 010}]`}.enter(t)
	got, _ := mustLoad(t, "t.yaml", Options{})
	wantGraph(t, got, native(t, `
name: "no"
config:
  a: [true, false, true, false, "yes", "y", true, null]
  b: [10000, 493, -8, 31, 3, "0o17", "089", 90, -3600, 1.50, -1.5, 90.5, "2024-01-02"]
spouts: {"on": {use: random-words, parallelism: 8}}`))
}

func TestWhatFluxToleratesGivesWarnings(t *testing.T) {
	files{"t.yaml": `
name: first
name: t
config: {topology.kryo.register: [com.example.Order]}
spouts:
  - {id: a, className: com.example.Replaced}
  - {id: a, className: WORDS}
  - {id: mute, className: SPOUT, constructorArgs: [[cat]]}
bolts:
  - {id: orphan, className: com.example.Unused}
  - id: b
    className: BOLT
    constructorArgs: [[cat]]
    configMethods: [{name: changeChildCWD, args: [false]}]
    config: {topology.message.timeout.secs: 5}
streams:
  - {from: a, to: b, grouping: {type: GLOBAL}}
  - {from: a, to: b, grouping: {type: ALL, args: [word]}}
`}.enter(t)
	got, warnings := mustLoad(t, "t.yaml", Options{})
	wantStarts(t, warnings,
		`t.yaml:2: the key "name" is repeated`,
		`t.yaml:6: spout "a" replaces the one on line 5`,
		`t.yaml:3: topology.kryo.register has no effect without a JVM`,
		`t.yaml:9: bolt "orphan" is left out`,
		`t.yaml:13: bolt "b": changeChildCWD has no effect`,
		`t.yaml:14: bolt "b": topology.message.timeout.secs has no effect on a component`,
		`t.yaml:17: args has no effect on the grouping ALL`,
		`t.yaml:17: this stream from "a" to "b" replaces the one at t.yaml:16`,
		`t.yaml:7: spout "mute" declares no fields`,
	)
	wantGraph(t, got, native(t, `
name: t
config: {topology.kryo.register: [com.example.Order]}
spouts: {a: {use: random-words}, mute: {run: [cat], outputs: {default: []}}}
bolts: {b: {run: [cat], inputs: [{from: a, grouping: all}]}}`))
}

func TestEveryJVMPartIsRefusedAtOnce(t *testing.T) {
	files{"t.yaml": `
name: t
workerHooks: [{className: com.example.Hook}]
components: [{id: settings, className: java.util.HashMap}]
spouts:
  - {id: in, className: storm.kafka.KafkaSpout, constructorArgs: [ref: settings]}
bolts:
  - {id: own, className: com.example.Split}
  - {id: out, className: STORM.kafka.bolt.KafkaBolt}
  - {id: shell, className: BOLT, constructorArgs: [[cat]], configMethods: [{name: setEnv, args: [ref: settings]}]}
streams:
  - {from: in, to: own, grouping: {type: FIELDS, args: [value]}}
  - {from: own, to: out, grouping: {type: CUSTOM, customClass: {className: com.example.ByRegion}}}
  - {from: own, to: shell, grouping: {type: CUSTOM, customClass: {className: STORM.testing.NGrouping, constructorArgs: [2]}}}
`, "source.yaml": "name: t\ntopologySource: {className: com.example.Trident}"}.enter(t)
	_, err := Load("t.yaml", Options{}, catalog)
	wantProblems(t, err,
		`t.yaml:2: the worker hook com.example.Hook needs a JVM; remove it`,
		`t.yaml:5: spout "in" is the Java class storm.kafka.KafkaSpout, which needs a JVM; a built-in Kafka spout is not available yet`,
		`t.yaml:7: bolt "own" is the Java class com.example.Split, which needs a JVM; do its work in a script under `+shellBoltClass,
		`t.yaml:8: bolt "out" is the Java class org.apache.storm.kafka.bolt.KafkaBolt, which needs a JVM; a built-in Kafka bolt is not`,
		`t.yaml:9: bolt "shell": an argument of setEnv refers to a Java object, which needs a JVM; write the value`,
		`t.yaml:12: the grouping com.example.ByRegion needs a JVM; group on FIELDS`,
		`t.yaml:13: NGrouping to 2 of 1 tasks needs a JVM; use GLOBAL`,
	)
	_, err = Load("source.yaml", Options{}, catalog)
	wantProblems(t, err, "source.yaml:2: topologySource builds the graph in Java, which needs a JVM; list its spouts")
}

func TestEachMistakeGivesOneMessage(t *testing.T) {
	files{"t.yaml": `
name: a.b
spouts:
  - {id: a, className: WORDS, parallelism: many}
  - {id: b, className: BOLT}
  - {id: c, className: SPOUT, constructorArgs: [python3 c.py]}
  - {id: d, className: SPOUT}
  - {id: e, className: SPOUT, constructorArgs: [[cat]]}
  - {id: f, className: STORM.flux.wrappers.FluxShellSpout}
bolts:
  - id: split
    className: BOLT
    constructorArgs: [[cat]]
    configMethods:
      - {name: setNamedStrem, args: [a, [b]]}
      - {name: setDefaultStream, args: [a, b]}
  - {id: log, className: STORM.flux.wrappers.bolts.LogInfoBolt, constructorArgs: [1]}
streams:
  - {from: a, to: split, grouping: {type: FIELDS, args: [wrod]}}
  - {from: a, to: splat, grouping: {type: SHUFFLE}}
  - {from: a, to: log, grouping: {type: shuffle}}
  - {from: e, to: log, grouping: {type: SHUFFLE}}
  - {from: split, to: log}
`}.enter(t)
	_, err := Load("t.yaml", Options{}, catalog)
	wantProblems(t, err,
		`t.yaml:1: the topology's name "a.b" holds "."`,
		`t.yaml:3: spout "a": parallelism is "many", but must be a whole number`,
		`t.yaml:4: spout "b" is a FluxShellBolt, which is a bolt; move it under bolts`,
		`t.yaml:5: spout "c": the command is "python3 c.py", but must be a list: write [python3, c.py]`,
		`t.yaml:6: spout "d": constructorArgs names no program`,
		`t.yaml:8: spout "f" is the Java class org.apache.storm.flux.wrappers.FluxShellSpout, which needs a JVM; if you meant `+shellSpoutClass,
		`t.yaml:14: bolt "split" has no method "setNamedStrem" (did you mean "setNamedStream"?)`,
		`t.yaml:15: bolt "split": setDefaultStream has the wrong number of arguments; write args: [[fields]]`,
		`t.yaml:16: bolt "log" is a LogInfoBolt, which has no such argument`,
		`t.yaml:18: bolt "split" groups on "wrod"`,
		`t.yaml:19: a stream points to "splat" (did you mean "split"?), which is not a bolt`,
		`t.yaml:20: a stream has the unknown grouping "shuffle" (did you mean "SHUFFLE"?)`,
		`t.yaml:21: a stream comes from spout "e", which declares no fields`,
		`t.yaml:22: a stream: grouping: type is empty`,
	)
}

func TestUnreadableFilesAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"name: t\nspout: []":                   `t.yaml:2: the topology has an unknown key "spout" (did you mean "spouts"?)`,
		"name: t\nspouts: [{className: a}]":    "t.yaml:2: a spout: id is empty",
		"name: t\nincludes: [{file: no.yaml}]": `t.yaml:2: the included file "no.yaml" is neither in the current folder nor beside`,
		"name: t\nspouts: &a [*a]":             "t.yaml:2: the alias *a is inside its own anchor",
		"name: t\n\tspouts: []":                "t.yaml:2: this line is indented with a tab",
		"- name: t":                            "t.yaml:1: the topology is a list, but must be a map",

		"includes: [{fiel: a}]\nstreams: [{from: a, to: b, grouping: {type: ALL}}]": `t.yaml:1: an include has an unknown key "fiel"`,
	} {
		files{"t.yaml": text}.enter(t)
		_, err := Load("t.yaml", Options{}, catalog)
		wantProblems(t, err, want)
	}
}
