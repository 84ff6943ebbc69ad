name: wordcount
spouts:
  sentences:
    run: [ruby, sentences.rb]
    outputs: [sentence]
bolts:
  split:
    run: [ruby, split.rb]
    outputs: [word]
    inputs: [sentences]
  count:
    run: [ruby, count.rb]
    tick: 1s
    inputs: [{from: split, fields: [word]}]
