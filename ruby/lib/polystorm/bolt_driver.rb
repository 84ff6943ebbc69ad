# frozen_string_literal: true

require_relative "batch"
require_relative "bolt_lane"
require_relative "driver"

module Polystorm
  # Runs a bolt, and gathers its emits and verdicts.
  class BoltDriver < Driver
    TICK = { "comp" => "__system", "stream" => "__tick", "task" => -1, "first" => Tuple::TICK_ID, "count" => 1 }.freeze
    TICK_KEY = "topology.tick.tuple.freq.secs"

    def initialize(...)
      super
      @lane = BoltLane.new(@routes.default_arity, @copier)
      # The inputs acked or failed by hand during the current call or frame.
      @judged = []
      @auto_anchor = @auto_ack = @auto_fail = @marks_ack = false
    end

    # Returns the lane if it suits emits with no anchors, since it anchors all that it takes.
    def implied_lane = (@lane if @auto_anchor)

    # Emits one tuple that the lane has not taken as a plain emit.
    def emit(values, stream, anchors, task, need_task_ids)
      runs = anchors && runs_of(anchors)
      plain = !(stream || task || need_task_ids)
      return if plain && runs&.size == 2 && runs[1] == 1 && @lane.add_for(runs[0], values)

      values = @copier.copy(values)
      route = @routes.fetch(values.size, stream, task)
      return emit_and_ask(route, values) { { anchors: runs || implied_anchors } } if need_task_ids && !task

      gather(route, 1, values, runs)
      [task] if need_task_ids
    end

    def emit_columns(columns, stream, anchors, task)
      route = @routes.fetch(columns.size, stream, task)
      unless columns.all?(Enumerable)
        raise EmitError, "emit_columns takes an array of values for each field; for one tuple, use emit"
      end

      columns = columns.map { |column| Values.copy(column.to_a) }
      sizes = columns.map(&:size)
      raise EmitError, "emit_columns needs columns of one length, not #{sizes}" unless sizes.uniq.size == 1

      values = columns.size == 1 ? columns[0] : columns.transpose.flatten(1)
      gather(route, sizes[0], values, anchors && runs_of(anchors)) unless values.empty?
    end

    def ack(id)
      return if id == Tuple::TICK_ID

      @lane.acks << id
      flush unless @working
    end

    def fail(id, reason)
      return if id == Tuple::TICK_ID

      @lock.synchronize do
        @judged << id if @working
        send_fails([id, 1], reason)
      end
    end

    private

    def prepare
      super
      @auto_anchor = @component.auto_anchor?
      @auto_ack = @component.auto_ack?
      @auto_fail = @component.auto_fail?
      @whole = defines?(:process_batch)
      check_role
    end

    def check_role
      name = @component.class
      raise TypeError, "#{name} is a bolt, but the topology lists it under spouts" unless subscribed?

      check_spelling(%i[auto_ack auto_anchor auto_fail exit_on_exception].to_h { |wrong| [wrong, :"#{wrong}?"] })
      check_hooks(name)
      return if @dialect.conf[TICK_KEY] || !defines?(:process_tick)

      @component.log("#{name}#process_tick is never called; give the bolt a period, such as `tick: 1s`")
    end

    def check_hooks(name)
      raise TypeError, "#{name} must define process or process_batch" unless @whole || defines?(:process)
      return unless @whole && defines?(:process)

      @component.log("#{name} has both process and process_batch; the host calls only process_batch", :warn)
    end

    def serve
      @dialect.ready(whole: whole_batches?)
      stop_working
      until (command = next_command) && command["command"] == "shutdown"
        start_working
        command ? obey(command) : on_alarm
        stop_working
      end
    end

    def whole_batches? = @whole

    # Waits for a command. Returns nil if the alarm comes first.
    def next_command
      until (timeout = time_to_alarm)&.zero?
        command = @dialect.receive(timeout)
        return command if command
      end
    end

    def time_to_alarm = nil

    def obey(command)
      case command["command"]
      when "tuples" then on_tuples(command)
      when "tick" then on_tick(Batch.new(TICK.merge("values" => [@dialect.conf[TICK_KEY]]), ["rate_secs"]))
      when "end" then on_end
      end
      @lock.synchronize { @done += 1 }
    end

    def on_tuples(command)
      fields = @dialect.context["source->stream->fields"][command["comp"]][command["stream"]]
      size = command["values"].size
      return on_batch(Batch.new(command, fields), command["suspect"]) if size == command["count"] * fields.size

      # Only Storm delivers such a tuple.
      reason = "#{command["comp"]} declares #{fields.size} values, but emitted #{size}"
      @dialect.error(reason)
      self.fail(command["first"], reason)
    end

    def on_batch(batch, _suspect)
      return process_together(batch.runs) { @component.process_batch(batch) } if @whole

      process_each(batch, ack: @auto_ack)
    end

    # No tuple can be failed for these two hooks, so an exception ends the process.
    def on_tick(tick) = in_lane { @component.process_tick(tick[0]) }
    def on_end = in_lane { @component.end_of_input }

    def process_each(batch, ack:)
      in_lane(batch:, ack:) do
        send_lane until @lane.feed(@component, batch)
      rescue *RECOVERABLE => e
        raised(e, @lane.in_hand)
        @lane.skip_row
        retry
      end
    end

    # Makes one call that stands for all of inputs.
    def process_together(inputs)
      in_lane(inputs:) do
        yield
        @lock.synchronize { Runs.concat(@report.acks, unjudged(inputs)) } if @auto_ack
      rescue *RECOVERABLE => e
        raised(e, inputs)
      end
    end

    # Runs user code with the lane open.
    def in_lane(inputs: Runs::NONE, batch: nil, ack: false)
      @lock.synchronize do
        @lane.stand_for(inputs)
        @lane.follow(batch) if batch
        @marks_ack = ack
      end
      @lane.open
      yield
    ensure
      @lane.close
      @lock.synchronize { reset_lane }
    end

    def send_lane
      @lock.synchronize do
        flush
        @lane.trim
        @lane.open
      end
    end

    def reset_lane
      collect
      @lane.trim
      @lane.stand_for(Runs::NONE)
      @judged.clear
    end

    def raised(error, inputs)
      raise error if @exit_on_exception

      reason = report_exception(error)
      @lock.synchronize do
        runs = unjudged(inputs)
        @judged.concat(Runs.ids(runs))
        send_fails(runs, reason) if @auto_fail
      end
    end

    def unjudged(runs)
      return runs if @judged.empty? && @lane.acks.empty?

      Runs.of(Runs.ids(runs) - @judged - @lane.acks)
    end

    # Sends at once: a frame has one reason, and would put a later ack first.
    def send_fails(runs, reason)
      @report.fails = runs
      @report.reason = reason
      flush
    end

    def deliver
      @lane.close
      super
    end

    # Acks are taken before values, so that none overtakes an emit that is anchored to it.
    def collect
      acks = @lane.acks.slice!(0..)
      marked = @lane.collect(@report)
      unless acks.empty?
        Runs.concat(@report.acks, Runs.of(acks))
        @judged.concat(acks) if @working
      end
      Runs.concat(@report.acks, unjudged(marked)) if @marks_ack && !marked.empty?
      !marked.empty?
    end

    # Adds tuples that have been checked. With anchors of nil they get the implied ones.
    def gather(route, count, values, anchors)
      @lock.synchronize do
        collect if @lane.pending?
        @report.add_anchored(route, count, values, anchors || implied_anchors)
        if flush_due?
          flush
        elsif @lane.reopenable?
          collect
          @lane.trim
          @lane.open
        end
      end
    end

    # Call it under the lock, or the input in hand may be acked ahead of the emit.
    def implied_anchors = @auto_anchor ? @lane.in_hand : Runs::NONE

    def runs_of(anchors)
      return anchors.runs if Batch === anchors

      ids = Enumerable === anchors ? anchors.map { |tuple| Tuple.id_of(tuple) }.to_a : [Tuple.id_of(anchors)]
      ids.delete(Tuple::TICK_ID)
      ids.size == 1 ? ids << 1 : Runs.of(ids)
    end
  end
end
