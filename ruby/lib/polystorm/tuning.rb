# frozen_string_literal: true

module Polystorm
  # Fits the interpreter to a process that makes millions of short-lived objects.
  module Tuning
    # The heap gets room for this many objects, which is 8 MB.
    SLOTS = 200_000
    # A page of the heap holds more objects than this.
    PIN_EVERY = 256

    def self.apply
      RubyVM::YJIT.enable if defined?(RubyVM::YJIT.enable)
      # A small heap is collected hundreds of times a second, and a running process cannot ask for
      # a larger one. So fill one, and keep an object on each page, lest the pages be given back.
      @pins = Array.new(SLOTS) { [] }.each_slice(PIN_EVERY).map(&:first)
    end
  end
end
