# frozen_string_literal: true

require "polystorm"

class Step
  include Polystorm::Bolt
end

config = {
  "topology.message.timeout.secs" => 5,
  "text" => "é😀 \"no\": #\\ \u0085 \0",
  "looks.like.a.number" => "010",
  "numbers" => [123_456_789_012_345_678_901_234_567_890, 1.0, -0.5],
  "<<" => { nothing: nil, flag: true }
}

Polystorm.topology("every-key", config:) do
  spout :lines, use: :lines, path: "book.txt", outputs: [:line]
  spout :legacy, run: %w[sh feed.sh 1.10], outputs: { rare: [:line], default: %i[line number] },
                 env: { LANG: "C" }, activate: false, accelerate: true
  bolt :split, Step, env: { MODE: "strict" }, outputs: [:word], parallelism: 3, stateless: true,
                     inputs: [:lines, { from: :legacy, stream: :rare, grouping: :all },
                              { from: :count, fields: [:word], grouping: "partial-key" }]
  bolt :count, Step, config: { "topology.debug" => true }, inputs: [{ from: :split, fields: [:word] }],
                     outputs: %i[word count], tick: "1500ms"
end.run
