# frozen_string_literal: true

require_relative "batch_dialect"
require_relative "storm_dialect"

module Polystorm
  # The first exchange with the host.
  module Handshake
    # Takes over standard input and output, and returns the best dialect that the host offers.
    def self.perform(component, revive_bytes: true, **wishes)
      abort "#{component.class} is a component: name it in a topology, and start that with polystorm run" if $stdin.tty?

      channel = Channel.take_stdio(revive_bytes:)
      handshake = channel.command
      File.write(File.join(handshake["pidDir"], Process.pid.to_s), "")
      dialect = (BatchDialect.offered?(handshake) ? BatchDialect : StormDialect).new(channel, handshake)
      dialect.greet(**wishes)
      dialect
    end
  end
end
