# frozen_string_literal: true

require "logger"

module Polystorm
  # A Logger that writes to the host's log.
  class HostLogger < Logger
    # Passes on what format_message returns.
    Device = Struct.new(:component) do
      def write(entry) = component.log(*entry)
      def close = nil
    end

    def initialize(component, level:)
      super(Device.new(component), level:)
    end

    private

    # The host adds the time and the component's name.
    def format_message(severity, _time, _program, message)
      [Exception === message ? message.full_message(highlight: false) : message, severity]
    end
  end
end
