name: every-key
config:
  topology.message.timeout.secs: 5
  text: "é😀 \"no\": #\\ \N \0"
  looks.like.a.number: "010"
  numbers: [123456789012345678901234567890, 1.0, -0.5]
  "<<": {nothing: null, flag: true}
spouts:
  lines: {use: lines, path: book.txt, outputs: [line]}
  legacy:
    run: [sh, feed.sh, "1.10"]
    outputs: {rare: [line], default: [line, number]}
    env: {LANG: C}
    activate: false
    accelerate: true
bolts:
  split:
    run: [INTERPRETER, SCRIPT]
    env: {MODE: strict, POLYSTORM_COMPONENT: split}
    inputs: [lines, {from: legacy, stream: rare, grouping: all}, {from: count, fields: [word], grouping: partial-key}]
    outputs: [word]
    parallelism: 3
    stateless: true
  count:
    run: [INTERPRETER, SCRIPT]
    env: {POLYSTORM_COMPONENT: count}
    config: {topology.debug: true}
    inputs: [{from: split, fields: [word]}]
    outputs: [word, count]
    tick: 1500ms
