# frozen_string_literal: true

require_relative "dialect"

module Polystorm
  # polystorm's batch frames.
  class BatchDialect < Dialect
    VERSION = 1
    OFFER_KEY = "polystorm.batch.versions"
    MAX_TUPLE_BYTES = 16 << 20
    TOO_LARGE = "it is larger than the limit of 16 MiB; split it, or send a reference to the data"
    # Sizes are guessed from one value in this many. It is a prime, to reach every field.
    SAMPLE_STRIDE = 61

    def self.offered?(handshake) = handshake["conf"][OFFER_KEY]&.include?(VERSION)

    def lock_step? = false

    def greet(**wishes) = @channel.post({ pid: Process.pid, batch: VERSION, **wishes })

    def ready(whole:) = @channel.post({ command: "ready", whole: })

    # Returns the next command, or nil if it takes longer than timeout.
    def receive(timeout) = @channel.command(timeout)

    # Sends a report, and the number of commands finished.
    def deliver(report, done, ended)
      rest = { acks: report.acks, fails: report.fails, reason: report.reason, done:, ended: }
      # One long string emitted again and again is small here, but would make a vast frame.
      unless estimate_size(report.values) > MAX_TUPLE_BYTES
        whole = frame({ emits: report.emits, **rest }, Codec.encode(report.values))
        return @channel.write(whole) if whole.bytesize <= MAX_TUPLE_BYTES
      end
      report.each_single { |single, values| deliver_single(single, values) }
      @channel.write(frame(rest, "[]"))
    end

    def measure(name, value, gauge) = @channel.post({ command: "metrics", name:, params: value, gauge: })

    def abort_run(message) = @channel.post({ command: "abort", msg: abridge(message) })

    # Asks where an earlier tuple went. The answer comes from task_ids.
    def ask_for_tasks(tuple) = @channel.post({ command: "tasks", tuple: })

    private

    def deliver_single(single, values)
      text = Codec.encode(values)
      if text.bytesize > MAX_TUPLE_BYTES + 1
        single[:defect] = TOO_LARGE
        text = Codec.encode(Array.new(values.size))
      end
      @channel.write(frame({ emits: [single] }, text))
    end

    def frame(members, values)
      %({"command":"batch","values":#{values},#{Codec.encode(members).delete_prefix("{")}#{Channel::TERMINATOR})
    end

    def estimate_size(values)
      (SAMPLE_STRIDE - 1).step(values.size - 1, SAMPLE_STRIDE).sum do |at|
        String === values[at] ? values[at].bytesize * SAMPLE_STRIDE : 0
      end
    end
  end
end
