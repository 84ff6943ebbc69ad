# frozen_string_literal: true

module Polystorm
  # Cuts a forked process off from the host, since its frames would be mixed with its parent's.
  module ForkWatch
    def self.in_child(&disconnect)
      watch = Module.new do
        define_method(:_fork) { super().tap { |pid| disconnect.call if pid.zero? } }
      end
      Process.singleton_class.prepend(watch)
    end

    # Explains why there is no host to talk to.
    def self.refuse
      raise "a component can reach its host only from its start-up hook on, and not from a forked process"
    end
  end
end
