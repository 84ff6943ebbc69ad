name: wordcount
spouts:
  sentences:
    run: [python3, sentences.py]
    outputs: [sentence]
bolts:
  split:
    run: [python3, split.py]
    outputs: [word]
    inputs: [sentences]
  count:
    run: [python3, count.py]
    tick: 1s
    inputs: [{from: split, fields: [word]}]
