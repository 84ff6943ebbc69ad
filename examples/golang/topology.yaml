name: wordcount-go

spouts:
  lines: {use: file, path: "-"}

bolts:
  split: {use: split, inputs: [lines], outputs: [word]}
  count: {use: count, inputs: [{from: split, fields: [word]}], outputs: [word, count], parallelism: 2}
  show: {use: print, inputs: [count]}
