# frozen_string_literal: true

module Polystorm
  module StandIns
    # Finds where a script relies on how storm.rb talks to the host.
    module Internals
      # What only a reader of single messages could offer.
      ABSENT = %i[read_message read_command read_task_ids send_msg_to_parent send_pid handshake].freeze

      class << self
        # Returns a line for each such place.
        def used_by(component)
          owners = component.singleton_class.ancestors - Object.ancestors
          calls = owners.flat_map { |owner| script_methods(owner) }.flat_map do |method|
            (called_by(method) & ABSENT).map { |name| "#{method.owner}##{method.name} calls #{name}" }
          end
          overridden(component).map { |method| "#{method.owner} overrides #{method.name}" } + calls
        end

        def overrides?(component, name) = !ours?(method_of(component, name))

        private

        # A script may have a method called method.
        def method_of(component, name) = Kernel.instance_method(:method).bind_call(component, name)

        # The stand-in would never call these.
        def overridden(component)
          methods = [*ABSENT, :sync].map { |name| method_of(component, name) }
          methods.push(::Storm::Tuple.method(:from_hash), ::Storm::Tuple.instance_method(:initialize))
          methods.reject { |method| ours?(method) }
        end

        def script_methods(owner)
          names = owner.instance_methods(false) + owner.private_instance_methods(false)
          names.map { |name| owner.instance_method(name) }.reject { |method| ours?(method) }
        end

        def ours?(method) = method.source_location&.first&.start_with?(__dir__)

        # Returns the names that it calls on self. The disassembly names the flag, whose value varies.
        def called_by(method)
          code = RubyVM::InstructionSequence.of(method)&.disasm
          code.to_s.b.scan(/mid:(\w+), argc:\d+, [^>]*FCALL/).flatten.map(&:to_sym)
        end
      end
    end
  end
end
