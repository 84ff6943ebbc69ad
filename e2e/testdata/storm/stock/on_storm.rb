# Components on Storm's storm.rb. The argument names the one to run.

require_relative "storm"

# The counterpart of witness.py.
module Witnessed
  def start(conf, context)
    @path = "#{conf["journal"]}/#{context["taskid"]}"
    @context = context
    script = JSON.parse(File.read(conf["cases"], encoding: "utf-8"))
    @cases = script["cases"].to_h { |plan| [plan["name"], plan] }
    @task_offset = script["task_offset"]
    note("start", conf:, context:, stack: caller.join("\n"))
  end

  def note(event, **details) = File.write(@path, "#{JSON.generate({ event:, **details })}\n", mode: "a")

  def received(tuple)
    note(tuple.stream == "__tick" ? "tick" : "tuple",
         source: tuple.component, stream: tuple.stream, task: tuple.task, values: tuple.values,
         types: [tuple.id, tuple.values, *tuple.values].map { |value| value.class.name })
  end

  def emit_noted(values, stream, **options)
    tasks = emit(values, { stream:, direct_task: direct_task(stream), **options }.compact)
    note("emit", case: values[0], tasks: tasks&.to_a) if @cases[values[0]]["ask"]
  end

  def direct_task(stream)
    return unless stream == "direct"

    targets = @context["stream->target->grouping"][stream]
    @context["task->component"].select { |_, name| targets.key?(name) }.keys.map(&:to_i).max + @task_offset
  end
end

class Source < Storm::Spout
  include Witnessed

  def open(conf, context)
    start(conf, context)
    @waiting = @cases.values
  end

  def activate = note("activate")

  def nextTuple
    plan = @waiting.shift
    emit_noted(plan.values_at("name", "value"), plan["stream"], id: plan["id"]) if plan
  end

  def ack(id) = note("ack", id:)

  def fail(id) = note("fail", id:)
end

class Relay < Storm::Bolt
  include Witnessed

  def prepare(conf, context)
    start(conf, context)
    @held = {}
  end

  def process(tuple)
    received(tuple)
    return if tuple.stream == "__tick"

    plan = @cases[tuple.values[0]]
    (@held[plan["group"]] ||= []) << tuple
    return if plan["hold"]

    group = @held.delete(plan["group"])
    plan["children"].each do |child|
      emit_noted([*tuple.values, child["fail"]], child["stream"], anchors: child["loose"] ? [] : group)
    end
    group.each { |member| plan["fail"] ? fail(member) : ack(member) }
  end
end

class Sink < Storm::Bolt
  include Witnessed

  def prepare(conf, context) = start(conf, context)

  def process(tuple)
    received(tuple)
    tuple.values[2] ? fail(tuple) : ack(tuple)
  end
end

Object.const_get(ARGV[0]).new.run
