# frozen_string_literal: true

require "delegate"

module Polystorm
  module StandIns
    # The tasks that a tuple went to. Few scripts look, so the host is asked only when one does.
    class TaskIds < Delegator
      def initialize(driver, tuple) # rubocop:disable Lint/MissingSuper -- there is nothing to delegate to yet
        @driver = driver
        @tuple = tuple
      end

      def __getobj__ = @tasks ||= @driver.tasks_of(@tuple)

      def __setobj__(tasks)
        @tasks = tasks
      end

      def is_a?(kind) = Array <= kind || super
      alias kind_of? is_a?
    end
  end
end
