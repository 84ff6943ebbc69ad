# frozen_string_literal: true

require_relative "batching_driver"
require_relative "bolt_base"

module Polystorm
  # A bolt that holds tuples, unacked, and hands them to process_batch in groups. It needs no ticks.
  module BatchingBolt
    include BoltBase

    # A group is processed once it has this many tuples.
    def batch_size = 1000

    # All groups are processed once a tuple has waited this long, or half the message timeout.
    def secs_between_batches = 1

    # If set, they are also processed on a tick, with this many ticks in between.
    def ticks_between_batches = nil

    # Says which group a tuple belongs to. By default there is one. Raising fails the tuple.
    def group_key(_tuple) = nil

    # Handles one group. It is also called for what is left when the input ends.
    #
    # Emits are anchored to all its tuples. Returning acks them and raising fails them, except for
    # those already acked or failed by hand.
    def process_batch(_key, _tuples) = raise(NotImplementedError, "#{self.class} must define process_batch")

    # Adds a tuple to its group. An override must ack any tuple that it does not pass on.
    def process(tuple) = polystorm_driver.hold(group_key(tuple), tuple)

    # Has every group processed without waiting for its size or age. Call it from a hook.
    def process_batches = polystorm_driver.hurry

    private

    def polystorm_driver_class = BatchingDriver
  end
end
