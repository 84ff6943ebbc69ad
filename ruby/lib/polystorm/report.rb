# frozen_string_literal: true

require_relative "runs"

module Polystorm
  # The content of one batch frame. Emits take effect first, then acks, then fails.
  #
  # A group is an item of the frame's "emits". A route is the members of a group that say where
  # its tuples go, and equal routes are the same object.
  class Report
    # A new group is shorter than the "ends" of this many inputs that have no tuples.
    MAX_SKIPPED = 16

    attr_reader :emits, :values, :acks
    attr_accessor :fails, :reason

    def initialize
      @emits = []
      @values = []
      @acks = []
      @fails = Runs::NONE
      @reason = nil
      # The route of the last group, if more tuples may join that.
      @route = nil
    end

    def empty? = @emits.empty? && @acks.empty?

    def add_group(group, values)
      @emits << group
      @values.concat(values)
      @route = nil
    end

    # Adds a bolt's tuples, to the last group if they fit it.
    def add_anchored(route, count, values, anchors)
      @values.concat(values)
      input = anchors[0] if anchors.size == 2 && anchors[1] == 1
      return if route.equal?(@route) && join(@emits.last, count, input, anchors)

      @route = route
      @emits << (input ? { **route, count:, from: input, ends: [count] } : { **route, count:, anchors: })
    end

    # Adds a spout's tuple, to the last group if it fits. Numbers must come in order.
    def add_numbered(route, values, number)
      @values.concat(values)
      last = @emits[-1]
      if route.equal?(@route) && last[:first_id].nil? == number.nil?
        last[:count] += 1
      else
        @route = route
        @emits << { **route, count: 1, first_id: number }
      end
    end

    # Yields each emitted tuple as a group of its own, with its values.
    def each_single
      at = 0
      @emits.each do |group|
        group[:count].times do |index|
          yield single(group, index), @values[at, group[:arity]]
          at += group[:arity]
        end
      end
    end

    private

    def join(group, count, input, anchors)
      ends = group[:ends]
      return group[:anchors] == anchors && (group[:count] += count) unless input && ends

      step = input - group[:from] - ends.size + 1
      return false unless step.between?(0, MAX_SKIPPED)

      ends.fill(ends.last, ends.size, step)
      ends[-1] = group[:count] += count
    end

    def single(group, index)
      single = group.except(:from, :ends).merge!(count: 1)
      input = group[:ends]&.bsearch_index { |stop| stop > index }
      single[:anchors] = [group[:from] + input, 1] if input
      single[:first_id] += index if single[:first_id]
      single
    end
  end
end
