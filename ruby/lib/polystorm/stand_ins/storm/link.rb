# frozen_string_literal: true

require_relative "../../fork_watch"
require_relative "../../handshake"
require_relative "internals"
require_relative "json_values"

module Polystorm
  module StandIns
    # Takes the driver's place while there is none, which spares every call a test.
    module NoDriver
      %i[emit_with ack_tuple fail_tuple flush dialect].each do |name|
        define_singleton_method(name) { |*| ForkWatch.refuse }
      end
    end

    # The process's connection to its host, which storm.rb's API treats as global.
    class Link
      REMEDY = "polystorm's stand-in for storm.rb cannot run this component. Put Storm's own storm.rb " \
               "beside the script and do not accelerate it, or port it to the Ruby SDK"

      attr_accessor :mode

      # The driver, unless the script has its own emit_bolt or emit_spout for emit to go through.
      attr_reader :shortcut

      attr_reader :driver

      def initialize = disconnect

      def serve(component, mode, driver_class)
        uses = Internals.used_by(component)
        refuse(uses.join("; ")) unless uses.empty?
        dialect = Handshake.perform(component, revive_bytes: false, remember_tasks: true)
        refuse("the host offers no batch frames") if dialect.lock_step?
        @mode = mode
        @driver = driver_class.new(component, dialect, copier: JsonValues)
        @shortcut = @driver unless Internals.overrides?(component, :"emit_#{mode}")
        ForkWatch.in_child { disconnect }
        @driver.run
        nil
      end

      def log(message, level) = connected? ? @driver.dialect.log(message, level) : $stderr.write(message, "\n")

      # Stops the run, since a restart would meet the same code.
      def refuse(cause)
        @driver.dialect.abort_run("#{cause}: #{REMEDY}") if connected?
        abort "#{cause}: #{REMEDY}"
      end

      private

      def connected? = !NoDriver.equal?(@driver)

      def disconnect
        @driver = NoDriver
        @shortcut = nil
      end
    end

    LINK = Link.new
  end
end
