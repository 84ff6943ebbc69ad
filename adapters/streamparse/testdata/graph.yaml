# What project/topologies/graph.py means in the environment prod.
name: graph
config:
  topology.original_name: graph
  topology.max.spout.pending: 500
  big: 123456789012345678901234567890
  set.by: class
  virtualenv_root: /data/virtualenvs
  pystorm.log.file: class.log
  pystorm.log.level: warning
  pystorm.log.max_bytes: 1000000
  pystorm.log.backup_count: 10
spouts:
  words:
    run: [python3, -m, streamparse.run, parts.Words]
    outputs: {default: [word], long: [word, length]}
    parallelism: 4
  shell-feed: {run: [./feed], outputs: [line]}
bolts:
  deal: &deal
    run: [python3, -m, streamparse.run, parts.Deal]
    inputs: [words]
    outputs: [word]
    parallelism: 2
    config: {from: class}
  other_deal:
    <<: *deal
    inputs: [{from: words, stream: long, fields: [word, length]}]
    parallelism: 3
    config: {own: 1.0}
  split: {run: [ruby, split words.rb], inputs: [shell-feed], outputs: [word]}
  direct: &sink
    run: [python3, -m, streamparse.run, parts.Sink]
    config: {polystorm.drop.undeclared.emits: true}
    inputs: [{from: deal, grouping: direct}, {from: words, stream: long}]
  groupings:
    <<: *sink
    inputs:
      - {from: other_deal, grouping: direct}
      - {from: shell-feed, grouping: none}
      - {from: split, grouping: local-or-shuffle}
      - {from: words, grouping: global}
      - {from: words, stream: long, grouping: all}
  keyed:
    <<: *sink
    inputs: [{from: split, fields: [word]}]
