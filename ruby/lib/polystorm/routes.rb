# frozen_string_literal: true

require_relative "values"

module Polystorm
  # Where a component may emit.
  class Routes
    attr_reader :default_arity

    def initialize(context)
      @streams = context["stream->outputfields"]
      @tasks = context["task->component"]
      @known = {}
      @default = build("default", nil) if (@default_arity = @streams["default"]&.size)
    end

    # Returns the route of an emit, or raises if the topology has no such thing.
    def fetch(arity, stream, task)
      return @default if arity == @default_arity && !(stream || task)

      route = (@known[stream] ||= {})[task] ||= build((stream || "default").to_s, task)
      return route if route[:arity] == arity

      fields = @streams[route[:stream]]
      raise EmitError, "stream #{route[:stream].inspect} declares #{fields.size} values (#{fields.join(", ")}), " \
                       "but the emit has #{arity}: change the emit or the outputs"
    end

    private

    def build(stream, task)
      fields = @streams.fetch(stream) do
        known = @streams.empty? ? "none" : @streams.keys.join(", ")
        raise EmitError, "stream #{stream.inspect} is not declared (this component has: #{known}): add it to outputs"
      end
      unless task.nil? || (Integer === task && @tasks.key?(task.to_s))
        raise EmitError, "direct_task must be the number of a task, not #{Values.glimpse(task)}"
      end

      { stream: -stream, arity: fields.size, task: }.compact.freeze
    end
  end
end
