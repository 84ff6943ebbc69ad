# frozen_string_literal: true

require_relative "channel"
require_relative "values"

module Polystorm
  # A way to talk to the host. The rest of the SDK speaks only in the terms of batch frames.
  class Dialect
    # The most characters of a log line or backtrace that are sent.
    MAX_MESSAGE = 1 << 16

    attr_reader :conf, :context

    def initialize(channel, handshake)
      @channel = channel
      @conf, @context = handshake.values_at("conf", "context")
    end

    def log(message, level) = @channel.post({ command: "log", msg: abridge(message), level: })

    # Reports an error, which stops nothing.
    def error(message) = @channel.post({ command: "error", msg: abridge(message) })

    def task_ids = @channel.reply

    private

    def abridge(message)
      text = Values.printable(message)
      half = MAX_MESSAGE / 2
      text.size <= MAX_MESSAGE ? text : "#{text[0, half]} [...] #{text[-half..]}"
    end
  end
end
