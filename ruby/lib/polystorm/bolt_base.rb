# frozen_string_literal: true

require_relative "component"
require_relative "tuple"

module Polystorm
  # What every kind of bolt can do. Its methods may be called from any thread.
  module BoltBase
    include Component

    # Whether emits with no anchors are anchored to the input being processed.
    def auto_anchor? = true

    # Whether returning acks the input. Turn it off to finish tuples later.
    def auto_ack? = true

    # Whether raising fails the input.
    def auto_fail? = true

    # Whether raising ends the process instead, which the host then restarts.
    def exit_on_exception? = false

    # Handles a tick. A bolt with `tick` gets one each period, and one when its input ends.
    #
    # What it emits is untracked unless given anchors. Raising ends the process.
    def process_tick(tuple); end

    # Emits and acks whatever is still held: every source has ended or been stopped.
    #
    # It comes after the last tick, and again if replayed tuples arrive after it. Raising ends the
    # process. Apache Storm never calls it.
    def end_of_input; end

    # Emits an array of values, or raises EmitError.
    #
    # Returns the tasks that were chosen if need_task_ids, which costs a round trip.
    def emit(values, stream: nil, anchors: nil, direct_task: nil, need_task_ids: false)
      return if !(stream || anchors || direct_task || need_task_ids) && @polystorm_lane&.add(values)

      @polystorm_lane ||= polystorm_driver.implied_lane
      polystorm_driver.emit(values, stream, anchors, direct_task, need_task_ids)
    end

    # Emits many tuples at once, given a column of values for each field.
    def emit_columns(*columns, stream: nil, anchors: nil, direct_task: nil)
      polystorm_driver.emit_columns(columns, stream, anchors, direct_task)
      nil
    end

    # Finishes an input. Emit what follows from it first.
    def ack(tuple) = polystorm_driver.ack(Tuple.id_of(tuple))

    # Fails an input, so that its spout can replay it.
    def fail(tuple, reason = "failed by the bolt")
      raise TypeError, "in a bolt, fail takes a tuple; to raise #{Values.glimpse(tuple)}, use raise" if String === tuple

      polystorm_driver.fail(Tuple.id_of(tuple), Values.printable(reason)[0, 300])
    end
  end
end
