# frozen_string_literal: true

require_relative "replaying_driver"
require_relative "spout"

module Polystorm
  # A spout that tracks every tuple, with an id or not, and replays it with back-off until it is acked.
  #
  # ack and fail only inform; replaying goes on whether or not they are defined. Tuples are kept
  # in memory, so a crash of the spout forgets them.
  module ReliableSpout
    include Spout

    # If set, a tuple is replayed this many times and then goes to give_up.
    def max_fails = nil

    # Disposes of a tuple that is out of replays. By default it is logged.
    def give_up(_id, values, reason)
      log("giving up on #{Values.glimpse(values, 200)}, which failed in #{reason}", :error)
    end

    private

    def polystorm_driver_class = ReplayingDriver
  end
end
