# frozen_string_literal: true

require_relative "spout_driver"

module Polystorm
  # Replays a ReliableSpout's failed tuples.
  class ReplayingDriver < SpoutDriver
    FIRST_BACKOFF = 0.1
    MAX_BACKOFF = 30
    # After this many failures a tuple travels alone, so that it takes no others with it.
    SUSPECT_AFTER = 2
    # A finished spout ends the run once all its tuples have failed this often.
    HOPELESS_AFTER = 5
    # No new tuples are asked for while this many are being replayed.
    MAX_FAILING = 1 << 16

    Record = Struct.new(:id, :route, :tuple, :failures, :due)

    def initialize(...)
      super
      # Records in the order that they are due.
      @waiting = []
      # The last reason of each unfinished record that has failed.
      @failing = {}.compare_by_identity
      @hopeless = 0
      @aborted = false
    end

    private

    def prepare
      super
      @max_fails = @component.max_fails
    end

    def serve
      super
      return if @waiting.empty? || @aborted

      @component.log("stopping with #{@waiting.size} failed tuples not yet replayed", :warn)
    end

    # Every tuple needs a record, which the general path makes.
    def open_lane = nil

    def identify(id, route, values) = Record.new(id, route, values, 0)

    def next_tuple
      if !@waiting.empty? && @waiting.first.due <= now
        replay(@waiting.shift)
      elsif @finished
        abort_if_hopeless
      elsif @failing.size < MAX_FAILING
        super
      end
    end

    def replay(record)
      gather(record.failures >= SUSPECT_AFTER ? { **record.route, suspect: true } : record.route, record.tuple, record)
    end

    def more? = super || !@waiting.empty?

    def on_ack(record)
      forget(record) if record.failures.positive?
      super(record.id)
    end

    def on_fail(record, reason)
      record.failures += 1
      @failing[record] = reason
      @hopeless += 1 if record.failures == HOPELESS_AFTER
      guarded { super(record.id, reason) }
      @max_fails && record.failures > @max_fails ? give_up(record, reason) : schedule(record)
    end

    def schedule(record)
      record.due = now + [FIRST_BACKOFF * (2.0**(record.failures - 1)), MAX_BACKOFF].min
      @waiting.insert(@waiting.bsearch_index { |other| other.due > record.due } || @waiting.size, record)
    end

    def give_up(record, reason)
      forget(record)
      measure("given_up", 1, gauge: false)
      @component.give_up(record.id, Values.revive(record.tuple), reason)
    end

    def forget(record)
      @failing.delete(record)
      @hopeless -= 1 if record.failures >= HOPELESS_AFTER
    end

    def abort_if_hopeless
      return if @aborted || @max_fails || @hopeless.zero? || @hopeless != @pending.size + @waiting.size

      @aborted = true
      record, reason = @failing.first
      @dialect.abort_run("every remaining tuple (#{@hopeless}) has failed #{HOPELESS_AFTER} times, such as " \
                         "#{Values.glimpse(record.tuple, 200)} in #{reason}; " \
                         "fix the cause, or set max_fails to give up on them")
    end
  end
end
