# frozen_string_literal: true

require_relative "results"

# What a spout emits and when: feed.py's Flood, at one sentence a call.
class Feed
  def initialize
    @sentences = File.readlines("sentences.txt", chomp: true)
    @warmup, @window = JSON.parse(File.read("plan.json")).values_at("warmup", "window")
    @emitted = @acked = @failed = 0
    @first_ack_at = @opened_at = @acked_at_opening = @rate = @reported = nil
  end

  # Yields the next sentence and its number, unless the window has closed.
  def take
    watch_window unless @rate
    return report_if_settled if @rate

    number = @emitted
    @emitted += 1
    yield @sentences[number % @sentences.size], number
  end

  def ack
    @first_ack_at ||= now
    @acked += 1
  end

  # There is no replay: one failure spoils the run.
  def fail = @failed += 1

  private

  def now = Process.clock_gettime(Process::CLOCK_REALTIME)

  def watch_window
    time = now
    if @opened_at
      @rate = (@acked - @acked_at_opening) / (time - @opened_at) if time >= @opened_at + @window
    elsif @first_ack_at && time >= @first_ack_at + @warmup
      @opened_at = time
      @acked_at_opening = @acked
    end
  end

  def report_if_settled
    return if @reported || @acked + @failed < @emitted

    outcomes = { emitted: @emitted, acked: @acked, failed: @failed }
    Results.publish(Results::SPOUT_REPORT, { **outcomes, first_ack_at: @first_ack_at, sentences_per_second: @rate })
    @reported = true
  end
end
