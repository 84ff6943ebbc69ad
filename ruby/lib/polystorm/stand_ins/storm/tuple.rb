# frozen_string_literal: true

module Storm
  # One input.
  class Tuple
    attr_accessor :id, :component, :stream, :task, :values

    def self.from_hash(message) = Tuple.new(*%w[id comp stream task tuple].map { |key| message[key] })

    def initialize(id, component, stream, task, values)
      self.id = id
      self.component = component
      self.stream = stream
      self.task = task
      self.values = values
    end

    def is_heartbeat = stream == "__heartbeat" && task == -1
  end

  # A tuple from the host. It is cheaper to make, since it leaves to its batch what that knows.
  class DeliveredTuple < Tuple
    attr_reader :number

    # Sets up an allocated tuple, which is quicker than new.
    def deliver(origin, number, values)
      @origin = origin
      @number = number
      @values = values
      self
    end

    def id = @id || @number.to_s
    def component = @origin.component
    def stream = @origin.stream
    def task = @origin.task

    %i[component stream task].each do |member|
      define_method(:"#{member}=") { |value| (@origin = @origin.dup)[member] = value }
    end
  end
end
