# frozen_string_literal: true

require "monitor"
require_relative "errors"
require_relative "flusher"
require_relative "report"
require_relative "routes"
require_relative "tuning"

module Polystorm
  # Calls a component's hooks as the host commands, and gathers what they produce.
  #
  # The lock guards the report, the metrics and the counters. It is held while writing, so frames
  # keep their order.
  class Driver
    # The most values that an emit leaves gathered.
    MAX_GATHERED = 4096

    HOOKS = %i[prepare cleanup process process_batch process_tick end_of_input group_key next_tuple ack fail activate
               deactivate give_up open nextTuple].freeze

    attr_reader :dialect, :flushes

    def initialize(component, dialect, copier: Values)
      @component = component
      @dialect = dialect
      @copier = copier
      @routes = Routes.new(dialect.context)
      @lock = Monitor.new
      @report = Report.new
      @metrics = {}
      @done = @flushes = 0
      @said_ended = @working = false
      @awaiting_reply = Mutex.new
      @flusher = Flusher.new(self)
    end

    # Takes the component through its whole life.
    def run
      Tuning.apply
      expose_hooks
      start_working
      prepare
      serve
      start_working
      cleanup
      stop_working
    rescue HostGone
      raise
    rescue Exception => e # rubocop:disable Lint/RescueException -- finished work is sent whatever ends the process
      flush
      SystemExit === e || SignalException === e ? raise : crashed(e)
    end

    # True while the main thread is in user code, and will flush when it returns.
    def working? = @working

    # Sends everything gathered.
    def flush
      @lock.synchronize { Thread.handle_interrupt(Object => :never) { deliver } }
    end

    # Flushes if there is anything to say.
    def flush_news
      @lock.synchronize { flush if collect || !@report.empty? || !@metrics.empty? }
    end

    # Sends the host a backtrace, and returns a line that sums it up.
    def report_exception(error)
      @dialect.error(describe(error))
      "#{error.class}: #{Values.printable(error.message)[/.{0,300}/]}"
    rescue StandardError # message is user code too
      error.class.to_s
    end

    # Adds to a metric, or sets it. The host hears with the next frame.
    def measure(name, value, gauge:)
      name = Values.printable(name)
      value = Float(value)
      @lock.synchronize do
        earlier, was_gauge = @metrics[name] unless gauge
        @metrics[name] = [value + (earlier || 0), gauge || was_gauge || false]
      end
    end

    private

    # A hook may well stand below `private`.
    def expose_hooks
      own = @component.singleton_class
      hidden = HOOKS.select { |hook| own.private_method_defined?(hook) || own.protected_method_defined?(hook) }
      hidden.each { |hook| own.send(:public, hook) unless own.instance_method(hook).owner == Kernel }
    end

    def defines?(hook) = !@component.method(hook).source_location&.first&.start_with?("#{__dir__}/")

    # Refuses a method that was surely meant to be another, and would never be called.
    def check_spelling(meant)
      meant.each do |wrong, right|
        next unless @component.respond_to?(wrong, true) && !defines?(right)

        raise TypeError, "#{@component.class}##{wrong} is never called; name it #{right}"
      end
    end

    def prepare
      @component.prepare(@dialect.conf, @dialect.context)
      @exit_on_exception = @component.exit_on_exception?
    end

    def cleanup = @component.cleanup

    # Returns the message and the backtrace, less the SDK's own frames.
    def describe(error)
      lines = Values.printable(error.full_message(highlight: false, order: :top)).lines
      ours = "#{Values.printable(__dir__)}/"
      lines[0] = lines[0].partition("': ").last if lines[0].start_with?(ours)
      lines.reject { |line| line.start_with?("\tfrom #{ours}") }.join
    end

    def crashed(error)
      report_exception(error)
      exit 1
    end

    # Moves to the report what was gathered without the lock. Says if there was progress.
    def collect = false

    def ended? = false

    def subscribed? = !@dialect.context["source->stream->grouping"].empty?

    def deliver
      collect
      report = @report
      @report = Report.new
      @flushes += 1
      @metrics.each { |name, (value, gauge)| @dialect.measure(name, value, gauge) }.clear
      @dialect.deliver(report, @done, @said_ended = ended?)
    rescue *RECOVERABLE, NoMemoryError => e
      # Emits may be lost or half written. To carry on could ack their inputs.
      $stderr.write(e.full_message)
      exit!(1)
    end

    def start_working
      @working = true
      @flusher.wake
    end

    # From now on, what other threads emit is sent at once.
    def stop_working
      @working = false
      flush
    end

    def flush_due? = !@working || @report.values.size > MAX_GATHERED

    # Sends one tuple and waits to hear where it went. The block gives its anchors or id.
    def emit_and_ask(route, values)
      ask do
        collect
        @report.add_group({ **route, **yield, count: 1, task_ids: true }, values)
        flush
      end
    end

    # Puts the block's question under the lock. Replies are matched by order alone, so no other
    # question may come between, and Timeout may not leave one unread.
    def ask(&question)
      @awaiting_reply.synchronize do
        Thread.handle_interrupt(Object => :never) do
          @lock.synchronize(&question)
          @dialect.task_ids
        end
      end
    end

    def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  end
end
