# frozen_string_literal: true

module Polystorm
  # A thread that sends finished output while user code is slow to return. That also shows the
  # host that the component is alive.
  class Flusher
    # About how long, in seconds, finished output waits.
    HOLD_BACK = 0.01
    # After this many times HOLD_BACK with no work, the thread sleeps until there is some.
    IDLE_ROUNDS = 50

    def initialize(driver)
      @driver = driver
      @alarms = Queue.new
      Thread.new { watch while @alarms.pop }.name = "polystorm-flush"
    end

    def wake = @alarms.empty? && @alarms.push(true)

    private

    def watch
      idle_rounds = 0
      while idle_rounds < IDLE_ROUNDS
        flushes = @driver.flushes
        sleep HOLD_BACK
        quiet = @driver.flushes == flushes
        idle_rounds = quiet && !@driver.working? ? idle_rounds + 1 : 0
        @driver.flush_news if quiet
      end
    end
  end
end
