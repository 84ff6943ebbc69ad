# frozen_string_literal: true

module Polystorm
  # The fast path for emits on the default stream, which gathers their values without a lock.
  # Only the main thread opens it and adds to it, in user code.
  class Lane
    CLOSED = -1
    # At this many values it should be emptied. Those that are still here at a garbage collection
    # grow old, and only a full collection frees them.
    FULL = 4096
    UTF_8 = Encoding::UTF_8

    def initialize(arity, copier)
      @copier = copier
      @width = arity&.positive? ? arity : CLOSED
      @arity = CLOSED
      @owner = Thread.current
      @values = []
    end

    def open = @arity = @width
    def close = @arity = CLOSED

    # Takes an emit if it can. One string is so common that it is checked and copied in place.
    def add(values)
      return false unless Array === values && values.size == @arity && Thread.current == @owner

      value = values[0]
      if @width == 1 && String === value && value.encoding == UTF_8
        @values << value.scrub { break @copier.copy(values).first }
      else
        @values.concat(@copier.copy(values))
      end
    end
  end
end
