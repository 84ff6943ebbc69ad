# frozen_string_literal: true

require "polystorm"

# Emits each word of a sentence, anchored to it.
class Split
  include Polystorm::Bolt

  def process(tuple) = tuple[0].split.each { |word| emit [word] }
end

Split.new.run
