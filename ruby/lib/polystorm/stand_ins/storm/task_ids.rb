# frozen_string_literal: true

require "delegate"

module Polystorm
  module StandIns
    # The tasks that a tuple went to. Few scripts look, so the host is asked only when one does.
    class TaskIds < Delegator
      # Sets up an allocated list, which is quicker than new.
      def __of_tuple__(tuple)
        @tuple = tuple
        self
      end

      def __getobj__ = @__getobj__ ||= LINK.driver.tasks_of(@tuple)

      def __setobj__(tasks)
        @__getobj__ = tasks
      end

      def is_a?(kind) = Array <= kind || super
      alias kind_of? is_a?
    end
  end
end
