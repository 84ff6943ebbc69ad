# frozen_string_literal: true

module Polystorm
  # Ids, written as first, count, first, count and so on.
  module Runs
    NONE = [].freeze

    class << self
      def of(ids)
        return NONE if ids.empty?
        return [ids.first, ids.size] if ids.last - ids.first + 1 == ids.size && ids == (ids.first..ids.last).to_a

        ids.each_with_object([]) { |id, runs| add(runs, id, 1) }
      end

      def ids(runs) = runs.each_slice(2).flat_map { |first, count| (first...(first + count)).to_a }

      def concat(runs, more) = more.each_slice(2) { |first, count| add(runs, first, count) }

      private

      def add(runs, first, count)
        if !runs.empty? && runs[-2] + runs[-1] == first
          runs[-1] += count
        else
          runs.push(first, count)
        end
      end
    end
  end
end
