# frozen_string_literal: true

require_relative "dialect"
require_relative "runs"

module Polystorm
  # Storm's multilang, translated to and from batch frames.
  class StormDialect < Dialect
    SYNC = { command: "sync" }.freeze

    def initialize(...)
      super
      @received = 0
      # Storm's id for each unfinished input. It is fatal to name any other.
      @storm_ids = {}
      # What Storm expects once the command in hand is finished.
      @owed = nil
      @done = 0
    end

    def lock_step? = true

    def greet(**) = @channel.post({ pid: Process.pid })

    # Storm has no such message.
    def ready(**) = nil

    def receive(timeout)
      message = @channel.command(timeout) or return
      return spout_command(message) if message.key?("command")

      case message["stream"]
      when "__heartbeat" then owing(SYNC, { "command" => "ping" })
      when "__tick" then owing({ command: "ack", id: message["id"] }, { "command" => "tick" })
      else input(message)
      end
    end

    def deliver(report, done, _ended)
      messages = []
      report.each_single { |single, values| messages << emit(single, values) }
      messages.concat(verdicts("ack", report.acks), verdicts("fail", report.fails))
      if done > @done && @owed
        messages << @owed
        @owed = nil
      end
      @done = done
      frames = messages.map { |message| Codec.encode(message) << Channel::TERMINATOR }.join
      @channel.write(frames.gsub("\x7F") { '\u007f' }) # Storm's parser drops the bare character
    end

    # Storm would die of a metric that Java code has not registered.
    def measure(*) = nil

    # Storm cannot be stopped from here, so this only reports why it should be.
    def abort_run(message) = error(message)

    private

    def owing(answer, command)
      @owed = answer
      command
    end

    def spout_command(message)
      message.merge!("ids" => [message["id"], 1], "reason" => "failed or timed out") if message.key?("id")
      owing(SYNC, message)
    end

    def input(message)
      number = @received
      @received += 1
      @storm_ids[number] = message["id"]
      message.merge!("command" => "tuples", "first" => number, "count" => 1, "values" => message["tuple"])
    end

    def emit(single, values)
      anchors = Runs.ids(single[:anchors] || Runs::NONE).filter_map { |number| @storm_ids[number] }
      { command: "emit", tuple: values, need_task_ids: single.fetch(:task_ids, false), stream: single[:stream],
        task: single[:task], id: single[:first_id], anchors: (anchors unless anchors.empty?) }.compact
    end

    def verdicts(command, runs)
      Runs.ids(runs).filter_map { |number| @storm_ids.delete(number) }.map { |id| { command:, id: } }
    end
  end
end
