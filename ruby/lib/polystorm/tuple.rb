# frozen_string_literal: true

module Polystorm
  # One input. A value is tuple[0], tuple[:word] or tuple["word"].
  class Tuple
    # The id of every tick. A tick belongs to no tree, so the host never hears of it.
    TICK_ID = -1

    # Returns the id of a tuple, which may be given as its id.
    def self.id_of(tuple)
      return tuple.id if Tuple === tuple
      return tuple if Integer === tuple && tuple.between?(TICK_ID, 1 << 53)

      raise TypeError, "expected an input tuple or its id, not #{Values.glimpse(tuple)}"
    end

    # Sets up an allocated tuple, which is quicker than new. With a fourth variable, each would
    # cost a second allocation.
    def point_at(batch, columns, row)
      @batch = batch
      @columns = columns
      @row = row
      self
    end

    def [](field) = @columns[field][@row]
    def values = @batch.row(@row)
    alias deconstruct values

    def to_h = fields.map(&:to_sym).zip(values).to_h
    def deconstruct_keys(_keys) = to_h
    def id = @batch.first_id + @row
    def component = @batch.component
    def stream = @batch.stream
    def task = @batch.task
    def fields = @batch.fields
    def inspect = "#<#{self.class} #{id} from #{component}/#{stream} #{values.inspect}>"
    alias to_s inspect
  end
end
