# frozen_string_literal: true

require_relative "task_ids"

module Polystorm
  module StandIns
    # What driving a spout and driving a bolt on storm.rb have in common.
    module ScriptDriver
      def initialize(...)
        super
        @exit_on_exception = true
        @last_emitted = -1
        @serving = false
      end

      def tasks_of(tuple)
        tasks = ask do
          flush
          @dialect.ask_for_tasks(tuple)
        end
        raise IndexError, "these task ids are forgotten: read them within a million emits" if tasks == [-1]

        tasks
      end

      private

      def serve
        @serving = true
        super
      end

      def cleanup = nil

      # As in the original, run returns, unless it was the start-up hook that raised.
      def crashed(error)
        return super unless @serving

        @component.reportError("Exception in #{LINK.mode}: #{describe(error)}")
      end

      # Counts an emit, and returns what storm.rb's emit would.
      def emitted(direct_task)
        @last_emitted += 1
        TaskIds.allocate.__of_tuple__(@last_emitted) unless direct_task
      end

      # storm.rb checks nothing, so it is the host that refuses a bad emit and fails its trees.
      def route_of_refusal(error) = { arity: 0, defect: error.message }
    end
  end
end
