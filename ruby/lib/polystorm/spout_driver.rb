# frozen_string_literal: true

require_relative "driver"
require_relative "pending"
require_relative "spout_lane"

module Polystorm
  # Asks a spout for tuples while the host's credit lasts. Ids stay in this process: the host
  # knows tracked tuples by number.
  class SpoutDriver < Driver
    # The longest, in seconds, that quick calls of next_tuple go on before their tuples are sent.
    BURST = 0.002
    # A call that takes longer may have waited for its data, and the next may wait too.
    SLOW_CALL = 0.0002
    # The pause after a call that emits nothing. Each next one is longer, up to Storm's idle wait.
    FIRST_PAUSE = 0.00005
    # At this rate a tuple waits for about a twentieth of the time that the spout has been idle.
    PAUSE_GROWTH = 1.1

    def initialize(...)
      super
      @lane = SpoutLane.new(@routes.default_arity, @copier)
      @pending = Pending.new
      @emitted = @limit = 0
      @active = @finished = false
      @pause = FIRST_PAUSE
      @longest_pause = (@dialect.conf["topology.spout.wait.progressive.level3.sleep.millis"] || 1) / 1000.0
    end

    def emit(values, id, stream, task, need_task_ids)
      return count_emit if id && !(stream || task || need_task_ids) && @lane.add_tracked(id, values)

      values = @copier.copy(values)
      route = @routes.fetch(values.size, stream, task)
      id = identify(id, route, values)
      return emit_and_ask(route, values) { { first_id: number(id) } } if need_task_ids && !task

      gather(route, values, id)
      [task] if need_task_ids
    end

    def finish
      @lock.synchronize do
        @finished = true
        flush unless @working
      end
    end

    private

    def prepare
      super
      raise TypeError, "#{@component.class} is a spout, but the topology lists it under bolts" if subscribed?

      check_spelling(nextTuple: :next_tuple, exit_on_exception: :exit_on_exception?)
    end

    def serve
      @dialect.ready(whole: false)
      nil while obey_waiting_commands(take_turn)
    end

    # Produces if there is room, and returns how long to wait for a command.
    def take_turn
      return unless @active && @emitted < @limit && more?

      if produce
        @pause = FIRST_PAUSE
        0
      else
        @pause = [@pause * PAUSE_GROWTH, @longest_pause].min
      end
    end

    # Returns false once the host says to shut down.
    def obey_waiting_commands(timeout)
      rest(report: false)
      while (command = @dialect.receive(timeout))
        return false if command["command"] == "shutdown"

        obey(command)
        rest(report: command["command"] == "ping" || @dialect.lock_step?)
        timeout = 0
      end
      true
    end

    # Leaves user code. Sends a frame if there is news, or if the host wants a report.
    def rest(report:)
      @working = false
      @lane.close
      @lock.synchronize do
        collect
        flush if report || !@report.empty? || ended? != @said_ended
      end
    end

    def obey(command)
      start_working
      case command["command"]
      when "next" then on_next(command["limit"])
      when "ack" then each_outcome(command) { |id| on_ack(id) }
      when "fail" then each_outcome(command) { |id| on_fail(id, command["reason"]) }
      when "activate", "deactivate" then on_switch(command["command"] == "activate")
      end
      @lock.synchronize { @done += 1 }
    end

    def on_next(limit)
      return @limit = limit unless @dialect.lock_step?

      produce if more?
    end

    def on_switch(active)
      @active = active
      guarded { active ? @component.activate : @component.deactivate }
    end

    def each_outcome(command)
      ids = @lock.synchronize { command["ids"].each_slice(2).flat_map { |run| @pending.take(*run) } }
      # One guard serves until a hook raises, since it costs as much as a call.
      guarded { yield ids.shift until ids.empty? } until ids.empty?
    end

    def on_ack(id) = @component.ack(id)
    def on_fail(id, _reason) = @component.fail(id)

    # Calls next_tuple for a while. Says whether its last call emitted.
    def produce
      start_working
      open_lane
      time = now
      deadline = time + BURST
      before = @emitted
      guarded do
        until (started = time) > deadline
          before = @emitted
          next_tuple
          break if @emitted == before || @emitted >= @limit || (time = now) - started > SLOW_CALL
        end
      end
      @emitted != before
    end

    def open_lane = @lane.open

    def next_tuple = @finished || @component.next_tuple

    def guarded
      yield
    rescue *RECOVERABLE => e
      @dialect.log("if StopIteration ends the input, rescue it and call finish", 3) if StopIteration === e
      raise if @exit_on_exception

      report_exception(e)
    end

    def more? = !@finished

    # A call in progress may yet emit, and the host would not wait for it.
    def ended? = !@working && !more?

    # Returns what stands for a tuple until its outcome, or nil if it is untracked.
    def identify(id, _route, _values) = id

    # Counts an emitted tuple, and returns its number if it is tracked.
    def number(id)
      count_emit
      @pending.add([id]) unless id.nil?
    end

    def count_emit
      @emitted += 1
      nil
    end

    def collect
      @lane.take do |ids, values|
        @report.add_group({ arity: @routes.default_arity, count: ids.size, first_id: @pending.add(ids) }, values)
      end
      false
    end

    def gather(route, values, id)
      @lock.synchronize do
        collect
        @report.add_numbered(route, values, number(id))
        flush if flush_due?
      end
    end
  end
end
