# frozen_string_literal: true

require_relative "fork_watch"
require_relative "handshake"

module Polystorm
  # What spouts and bolts have in common. Private names are long so that no class takes them by
  # accident.
  module Component
    LOG_LEVELS = { "trace" => 0, "debug" => 1, "info" => 2, "warn" => 3, "error" => 4, "fatal" => 4 }.freeze
    private_constant :LOG_LEVELS

    # Prepares to work. It is called once per process, so again after a restart.
    #
    # It may block for up to the subprocess timeout. If it raises the first time, the topology
    # does not start.
    def prepare(conf, context); end

    # Releases resources. It is called once, as the topology ends; never after a crash.
    def cleanup; end

    def conf = polystorm_driver.dialect.conf
    def context = polystorm_driver.dialect.context
    def topology_name = polystorm_driver.dialect.conf["topology.name"]
    def component_name = polystorm_driver.dialect.context["componentid"]
    def task_id = polystorm_driver.dialect.context["taskid"]

    # Writes to the host's log, at the level :trace, :debug, :info, :warn or :error.
    def log(message, level = :info)
      return $stderr.write(message, "\n") unless @polystorm_driver

      @polystorm_driver.dialect.log(message, LOG_LEVELS.fetch(level.to_s.downcase, 2))
    end

    # Returns a Logger that writes to the host's log.
    def logger
      return @polystorm_logger if @polystorm_logger

      require_relative "host_logger"
      @polystorm_logger = HostLogger.new(self, level: polystorm_driver.dialect.conf["topology.debug"] ? :debug : :info)
    end

    # Adds value to a counter, which is created on first use.
    def report_metric(name, value = 1) = polystorm_driver.measure(name, value, gauge: false)

    # Sets a metric to value.
    def report_gauge(name, value) = polystorm_driver.measure(name, value, gauge: true)

    # Reports an exception to the host. It fails no tuple.
    def report_exception(error) = polystorm_driver.report_exception(error)

    # Serves the host on standard input and output, until the topology ends.
    def run
      @polystorm_driver = polystorm_driver_class.new(self, Handshake.perform(self))
      ForkWatch.in_child { @polystorm_driver = @polystorm_lane = nil }
      @polystorm_driver.run
      nil
    end

    private

    def polystorm_driver = @polystorm_driver || ForkWatch.refuse
  end
end
