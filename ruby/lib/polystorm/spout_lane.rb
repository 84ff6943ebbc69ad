# frozen_string_literal: true

require_relative "lane"

module Polystorm
  # A spout's lane, for tracked tuples. Any thread may take from it under the driver's lock.
  class SpoutLane < Lane
    def initialize(...)
      super
      @ids = []
    end

    # Takes an emit if it can. The id goes in last, so every id has its values.
    def add_tracked(id, values) = @values.size < FULL && add(values) && (@ids << id)

    # Removes what has been added, and yields its ids and values if there is any.
    def take
      count = @ids.size
      yield @ids.slice!(0, count), @values.slice!(0, count * @width) if count.positive?
    end
  end
end
