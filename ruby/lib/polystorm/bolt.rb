# frozen_string_literal: true

require_relative "bolt_base"
require_relative "bolt_driver"

module Polystorm
  # A bolt. Define process, or for the most speed process_batch.
  module Bolt
    include BoltBase

    # Handles one tuple. Returning acks it; raising fails it.
    #
    # It may arrive again after a crash or timeout, so make side effects repeatable. A call that
    # emits nothing for the subprocess timeout is taken to hang.
    def process(_tuple) = raise(NotImplementedError, "#{self.class} must define process or process_batch")

    # Handles the tuples that were waiting, in place of process.
    #
    # Emits are anchored to all of them. Returning acks them and raising fails them, except for
    # those already acked or failed by hand.
    def process_batch(batch) = batch.each { |tuple| process(tuple) }

    private

    def polystorm_driver_class = BoltDriver
  end
end
