# frozen_string_literal: true

require_relative "storm"
require_relative "results"

# Counts words in memory.
class Count < Storm::Bolt
  def prepare(_conf, _context) = @counts = Hash.new(0)

  def process(tuple)
    if tuple.stream == "__tick"
      Results.publish_counts_if_final(@counts)
    else
      @counts[tuple.values[0]] += 1
    end
    ack(tuple)
  end
end

Count.new.run
