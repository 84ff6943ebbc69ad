# frozen_string_literal: true

# The probe of docs/conformance.md, on the Ruby SDK.

require "json"
require "polystorm"

CAPABILITIES = %w[
  batching-bolt big-integers bytes cleanup end-of-input exceptions guarded-stdout non-finite process-batch
  reliable-spout unencodable
].freeze

def values_of(tuples)
  tuples.map { |tuple| tuple[:value] }.tap { |values| raise "told to" if values.include?("raise") }
end

class Obedient
  include Polystorm::Bolt

  def process(tuple)
    action, value = tuple.values
    case action
    when "capabilities" then emit [CAPABILITIES]
    when "describe" then emit [describe(tuple)]
    when "echo" then emit [value]
    when "repeat" then value.times { |number| emit [number] }
    when "loose" then emit [value], anchors: []
    when "side" then emit [value], stream: "side"
    when "direct" then emit [value], stream: "direct", direct_task: value
    when "tasks" then log "#{value} went to #{emit([value], need_task_ids: true)}"
    when "fail" then fail tuple
    when "log" then log value, :warn
    when "raise" then raise value
    when "print" then $stdout.syswrite("#{value}\n")
    when "reverse" then emit [value.reverse]
    when "unencodable" then emit [Object.new]
    end
  end

  def process_tick(_tuple) = emit(["tick"])
  def end_of_input = emit(["end"])
  def cleanup = log("called cleanup")

  private

  def describe(tuple)
    { setting: conf["probe.setting"], component: component_name, task: task_id,
      source: tuple.component, stream: tuple.stream, source_task: tuple.task }
  end
end

class Join
  include Polystorm::Bolt

  def initialize = @held = []
  def auto_ack? = false

  def process(tuple)
    return if (@held << tuple).size < 3

    emit [values_of(@held)], anchors: @held
    ack @held.pop until @held.empty?
  end
end

class WholeBatch
  include Polystorm::Bolt

  def process_batch(batch) = emit([values_of(batch)])
end

class Batching
  include Polystorm::BatchingBolt

  def batch_size = 3
  def secs_between_batches = 2
  def group_key(tuple) = tuple[:action]
  def process_batch(_key, tuples) = emit([values_of(tuples)])
end

module Script
  def prepare(conf, _context) = @script = conf["probe.script"].dup
  def activate = log("called activate")
  def deactivate = log("called deactivate")
  def ack(id) = log("called ack #{id.to_json}")
  def fail(id) = log("called fail #{id.to_json}")

  def next_tuple
    return finish if @script.empty?

    value, id, stream, direct_task, ask = @script.shift.values_at("value", "id", "stream", "task", "ask")
    tasks = emit([value], id:, stream:, direct_task:, need_task_ids: ask == true)
    log "#{value} went to #{tasks}" if ask
  end
end

class Scripted
  include Polystorm::Spout
  include Script
end

class Reliable
  include Polystorm::ReliableSpout
  include Script

  def max_fails = 1
  def give_up(id, _values, _reason) = log("called give_up #{id.to_json}")
end

{
  "bolt" => Obedient, "join-bolt" => Join, "process-batch-bolt" => WholeBatch, "batching-bolt" => Batching,
  "spout" => Scripted, "reliable-spout" => Reliable
}.fetch(ENV.fetch("POLYSTORM_PROBE")).new.run
