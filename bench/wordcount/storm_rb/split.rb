# frozen_string_literal: true

require_relative "storm"

# Emits each word of a sentence, anchored to it.
class Split < Storm::Bolt
  def process(tuple)
    tuple.values[0].split.each { |word| emit([word], anchor: tuple) }
    ack(tuple)
  end
end

Split.new.run
