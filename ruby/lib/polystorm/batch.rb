# frozen_string_literal: true

require_relative "tuple"

module Polystorm
  # The tuples that were waiting for a bolt, all from one stream of one task.
  class Batch
    include Enumerable

    # What its tuples have in common.
    Origin = Struct.new(:component, :stream, :task)

    attr_reader :origin, :fields, :first_id, :size
    alias length size

    # The columns that tuples have asked for, under the names that they used.
    attr_reader :columns

    def initialize(command, fields)
      @origin = Origin.new(*command.values_at("comp", "stream", "task"))
      @first_id, @size, @values = command.values_at("first", "count", "values")
      @fields = fields
      @arity = fields.size
      @columns = Hash.new { |columns, field| columns[field] = column(field) }
    end

    def component = @origin.component
    def stream = @origin.stream
    def task = @origin.task

    # Returns one field's value from every tuple. It is far faster than iterating.
    def column(field)
      position = Integer === field ? (0...@arity).to_a[field] : @fields.index(field.to_s)
      raise KeyError, "the tuple has no field #{field.inspect}, only: #{@fields.join(", ")}" unless position

      @arity == 1 ? @values.dup : @values[(position..).step(@arity)]
    end

    # Returns the values of one tuple.
    def row(index) = @values[index * @arity, @arity]

    def [](index)
      Tuple.allocate.point_at(self, @columns, index % @size) if index.between?(-@size, @size - 1)
    end

    def each
      return enum_for { @size } unless block_given?

      @size.times { |row| yield Tuple.allocate.point_at(self, @columns, row) }
      self
    end

    def runs = [@first_id, @size]

    def inspect = "#<#{self.class} of #{@size} from #{component}/#{stream}>"
  end
end
