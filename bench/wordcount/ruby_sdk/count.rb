# frozen_string_literal: true

require "polystorm"
require_relative "results"

# Counts words in memory.
class Count
  include Polystorm::Bolt

  def initialize = @counts = Hash.new(0)

  def process(tuple) = @counts[tuple[0]] += 1

  def process_tick(_tuple) = Results.publish_counts_if_final(@counts)
end

Count.new.run
