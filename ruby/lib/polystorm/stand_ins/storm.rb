# frozen_string_literal: true

require_relative "storm/link"
require_relative "storm/bolt_driver"
require_relative "storm/spout_driver"
require_relative "storm/tuple"

# The API of Apache Storm's storm.rb, on batch frames.
module Storm
  # What a component can say to its host. Any object in the process may include it.
  module Protocol
    LINK = Polystorm::StandIns::LINK
    NO_OPTIONS = {}.freeze
    private_constant :LINK, :NO_OPTIONS

    def self.mode = LINK.mode

    def self.mode=(mode)
      LINK.mode = mode
    end

    %i[pending_commands pending_taskids].each do |name|
      [name, :"#{name}="].each { |use| define_singleton_method(use) { |*| LINK.refuse("the script uses #{name}") } }
    end

    # The usual options are named, since a hash for each emit would cost as much as all the rest.
    def emit(values, options = nil, anchor: nil, anchors: nil, id: nil, stream: nil, direct_task: nil)
      driver = LINK.shortcut
      return driver.emit_plain(values, anchors || anchor, id) if driver && !(options || stream || direct_task)

      options ||= { anchor:, anchors:, id:, stream:, direct_task: }.compact
      LINK.mode == "bolt" ? emit_bolt(values, options) : emit_spout(values, options)
    end

    def emit_bolt(values, options = NO_OPTIONS) = LINK.driver.emit_with(values, options)
    def emit_spout(values, options = NO_OPTIONS) = LINK.driver.emit_with(values, options)
    def ack(tuple) = LINK.driver.ack_tuple(tuple)
    def fail(tuple) = LINK.driver.fail_tuple(tuple)
    def sync = LINK.driver.flush
    def reportError(message) = LINK.driver.dialect.error(message)
    def log(message, level = 2) = LINK.log(message, level)

    %w[Trace Debug Info Warn Error].each_with_index do |name, level|
      define_method(:"log#{name}") { |message| log(message, level) }
    end

    Polystorm::StandIns::Internals::ABSENT.each do |name|
      define_method(name) { |*| LINK.refuse("#{self.class} calls #{name}") }
    end
  end

  # A bolt that anchors and acks by hand, and gets ticks as tuples.
  class Bolt
    include Protocol

    def prepare(conf, context); end
    def process(tuple); end
    def run = LINK.serve(self, "bolt", Polystorm::StandIns::BoltDriver)
  end

  # A spout. It has no way to say that its input has ended.
  class Spout
    include Protocol

    def open(conf, context); end
    def activate; end
    def deactivate; end
    def nextTuple; end
    def ack(id); end
    def fail(id); end
    def run = LINK.serve(self, "spout", Polystorm::StandIns::SpoutDriver)
  end
end
