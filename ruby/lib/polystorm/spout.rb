# frozen_string_literal: true

require_relative "component"
require_relative "spout_driver"

module Polystorm
  # A spout. Its hooks run on one thread; its other methods may be called from any.
  module Spout
    include Component

    # Whether an exception in a hook ends the process, which the host then restarts, or is only reported.
    def exit_on_exception? = true

    # Emits what is ready, if anything. It is called again and again while there is room.
    #
    # Waiting here delays ack and fail, and past the subprocess timeout is taken to hang.
    def next_tuple; end

    # Learns that everything descended from a tuple has been processed.
    def ack(id); end

    # Learns that a tuple's tree has failed. Emit it again to replay it, or see ReliableSpout.
    def fail(id); end

    # Learns that calls of next_tuple are about to begin.
    def activate; end

    # Learns that they have stopped. Calls of ack and fail go on.
    def deactivate; end

    # Emits an array of values, or raises EmitError.
    #
    # With an id, which may be any object, the tuple is tracked and gets one ack or fail. Returns
    # the tasks that were chosen if need_task_ids.
    def emit(values, id: nil, stream: nil, direct_task: nil, need_task_ids: false)
      polystorm_driver.emit(values, id, stream, direct_task, need_task_ids)
    end

    # Says that the input has ended. next_tuple is not called again.
    #
    # The spout still gets acks and fails, and may replay. Once nothing is pending, the bolts
    # drain and `polystorm run` exits.
    def finish = polystorm_driver.finish

    private

    def polystorm_driver_class = SpoutDriver
  end
end
