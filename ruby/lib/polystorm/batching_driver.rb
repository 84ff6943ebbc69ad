# frozen_string_literal: true

require_relative "bolt_driver"

module Polystorm
  # Holds a BatchingBolt's tuples until there are enough, or they have waited long enough.
  class BatchingDriver < BoltDriver
    def initialize(...)
      super
      @groups = {}
      # The groups that the frame in hand has filled.
      @full = []
      # When the groups must be processed, if there are any.
      @due = 0
      @ticks = 0
    end

    def hold(key, tuple)
      @due = now + @longest_wait if @groups.empty?
      group = (@groups[key] ||= []) << tuple
      @full << [key, @groups.delete(key)] if group.size >= @batch_size
    end

    # Makes the groups due once the command in hand is finished.
    def hurry = @due = 0

    private

    def prepare
      super
      @batch_size = @component.batch_size
      @ticks_between = @component.ticks_between_batches
      timeout = @dialect.conf["topology.message.timeout.secs"] || 30
      @longest_wait = [@component.secs_between_batches, timeout / 2.0].min
    end

    def check_hooks(name)
      raise TypeError, "#{name} must define process_batch" unless defines?(:process_batch)
    end

    def whole_batches? = false

    # A record that keeps failing goes alone, so that it takes no others with it.
    def on_batch(batch, suspect)
      process_all if suspect
      process_each(batch, ack: false)
      process_group(*@full.shift) until @full.empty?
      process_all if suspect
    end

    def time_to_alarm = ([@due - now, 0].max unless @groups.empty?)

    def on_alarm = process_all

    def on_tick(tick)
      @ticks += 1
      process_all if @ticks_between && (@ticks % (@ticks_between + 1)).zero?
      super
    end

    def on_end
      process_all
      super
    end

    def process_all
      groups = @groups
      @groups = {}
      groups.each { |key, tuples| process_group(key, tuples) }
    end

    def process_group(key, tuples) = process_together(runs_of(tuples)) { @component.process_batch(key, tuples) }
  end
end
