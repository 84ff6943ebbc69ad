# frozen_string_literal: true

module Polystorm
  # A spout's ids, by the numbers that the host knows them by, until their outcomes. They are kept
  # in pages, since a hash entry for each would cost more than its emit.
  class Pending
    PAGE = 256

    attr_reader :size

    def initialize
      @pages = {}
      @open = Hash.new(0)
      @next = @size = 0
    end

    # Numbers ids consecutively, and returns the first number.
    def add(ids)
      first = @next
      each_piece(first, ids.size) do |page, _at, count|
        (@pages[page] ||= []).concat(ids[@next - first, count])
        @open[page] += count
        @next += count
      end
      @size += ids.size
      first
    end

    # Removes and returns the ids of count numbers from first on.
    def take(first, count)
      taken = []
      each_piece(first, count) do |page, at, length|
        taken.concat(@pages[page][at, length])
        @pages[page].fill(nil, at, length)
        forget(page) if (@open[page] -= length).zero? && @pages[page].size == PAGE
      end
      @size -= count
      taken
    end

    private

    def each_piece(number, count)
      stop = number + count
      while number < stop
        page, at = number.divmod(PAGE)
        length = [PAGE - at, stop - number].min
        yield page, at, length
        number += length
      end
    end

    def forget(page)
      @pages.delete(page)
      @open.delete(page)
    end
  end
end
