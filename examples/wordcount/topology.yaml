# Counts the words on standard input:
#
#   polystorm run examples/wordcount/topology.yaml < book.txt
name: wordcount

spouts:
  lines: {use: file, path: "-"}

bolts:
  split:
    run: [python3, split.py]
    stateless: true
    inputs: [lines]
    outputs: [word]

  count:
    run: [python3, count.py]
    inputs: [{from: split, fields: [word]}]
    outputs: [word, count]

  show: {use: print, inputs: [count]}
