# frozen_string_literal: true

require_relative "lane"
require_relative "runs"
require_relative "tuple"

module Polystorm
  # A bolt's lane, which gathers acks too.
  #
  # Every flush closes it. That sends the next emit down the general path, where it waits while
  # the host is not reading.
  #
  # While inputs are processed one by one, the main thread marks the number of values after each.
  # That one number finishes the input, says which values are anchored to it, and shows progress.
  # Any thread may collect under the driver's lock, but only the main thread may trim.
  class BoltLane < Lane
    # Acks by hand that are yet to be collected.
    attr_reader :acks

    def initialize(...)
      super
      @marks = []
      @acks = []
      @values_collected = 0
      stand_for(Runs::NONE)
    end

    def reopenable? = @arity != @width && Thread.current == @owner
    def pending? = @values.size > @values_collected

    # Takes an emit that is anchored to one input, if that is the input in hand.
    def add_for(id, values) = (first = @first) && id == first + @marks.size && add(values)

    # Anchors what is added from now on to all of runs.
    def stand_for(runs)
      @anchors = runs
      @first = nil
      @count = @marks_collected = 0
      @marks.clear
    end

    # Anchors it to each of a batch's inputs in turn, as each_row goes through them.
    def follow(batch)
      @first = batch.first_id
      @count = batch.size
    end

    # Yields the row of each input that has no mark yet.
    # It stops early, and returns false, when the lane is full.
    def each_row
      marks = @marks
      values = @values
      count = @count
      while (row = marks.size) < count
        yield row
        marks << values.size
        return false if values.size > FULL
      end
      true
    end

    # Is each_row for a bolt on the SDK. It is the hottest loop, where a block's call would show.
    def feed(bolt, batch)
      marks = @marks
      values = @values
      count = @count
      columns = batch.columns
      while (row = marks.size) < count
        bolt.process(Tuple.allocate.point_at(batch, columns, row))
        marks << values.size
        return false if values.size > FULL
      end
      true
    end

    # Marks the input in hand, whose call has raised.
    def skip_row = @marks << @values.size

    # Returns the runs of what the main thread has in hand.
    def in_hand = @marks.size < @count ? [@first + @marks.size, 1] : @anchors

    # Moves new values to report, and returns the runs of the inputs that were marked meanwhile.
    def collect(report)
      # The main thread may run between these two reads. In this order, the values past the last
      # mark are sure to come from the input after it.
      stop = @values.size
      marks = @marks[@marks_collected..]
      stop = marks.last if !marks.empty? && marks.last > stop
      report.add_group(group(marks, stop), @values[@values_collected...stop]) if stop > @values_collected
      @values_collected = stop
      return Runs::NONE if marks.empty?

      @marks_collected += marks.size
      [@first + @marks_collected - marks.size, marks.size]
    end

    # Forgets the values, which must all have been collected.
    def trim
      @values.clear
      @values_collected = 0
    end

    private

    def group(marks, stop)
      start = @values_collected
      group = { arity: @width, count: (stop - start) / @width }
      return group.merge!(anchors: @anchors) unless @first

      ends = start.zero? && @width == 1 ? marks.dup : marks.map { |mark| (mark - start) / @width }
      ends << group[:count] if @marks_collected + marks.size < @count
      group.merge!(from: @first + @marks_collected, ends:)
    end
  end
end
