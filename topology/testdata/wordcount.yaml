config: {topology.message.timeout.secs: 0.5}
spouts:
  lines: {use: file, path: book.txt}
  feed: {run: [feed, --port, 080, 1.10, true], activate: false, outputs: [line]}
bolts:
  split: &ruby
    run: [ruby, split.rb]
    env: {RUBYOPT: -W0, Ratio: 1.10, EMPTY: }
    stateless: true
    outputs: {default: [word], rejects: [line]}
    inputs: [lines, {from: feed, grouping: local}]
  count:
    <<: *ruby
    run: [ruby, count.rb]
    stateless: false
    outputs: [word, count]
    parallelism: 2
    tick: 250ms
    inputs:
      - {from: split, fields: [word]}
      - {from: split, stream: rejects, grouping: partial-key}
