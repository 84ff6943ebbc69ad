name: wordcount
spouts:
  sentences:
    use: sentences
    outputs: [sentence]
bolts:
  split:
    use: split
    outputs: [word]
    inputs: [sentences]
  count:
    use: count
    tick: 1s
    inputs: [{from: split, fields: [word]}]
