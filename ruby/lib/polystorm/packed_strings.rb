# frozen_string_literal: true

require_relative "codec"

module Polystorm
  # Valid UTF-8 strings in one buffer, each followed by ENDING. Appending to it costs less than
  # copying a string, and leaves nearly finished JSON.
  class PackedStrings
    # No valid string holds the middle byte, which becomes a comma.
    ENDING = "\"\xFF\""
    BINARY_ENDING = ENDING.b.freeze
    COMMA = "\xFF".b.freeze

    attr_reader :size

    # Takes size strings from buffer, from the byte at offset on.
    def initialize(buffer, offset, size)
      @bytes = buffer.byteslice(offset..).force_encoding(Encoding::BINARY)
      @size = size
      return if @bytes.count(COMMA) == size && @bytes.end_with?(BINARY_ENDING)

      # The main thread has appended more in the meantime.
      @bytes = @bytes.byteslice(0, @bytes.bytesize - @bytes.split(BINARY_ENDING, size + 1).last.bytesize)
    end

    def bytesize = @bytes.bytesize

    def to_a = @bytes.split(BINARY_ENDING, -1).first(@size).each { |text| text.force_encoding(Encoding::UTF_8) }

    def encode
      return Codec.encode(to_a) unless @bytes.count(Codec::ESCAPED) == 2 * @size

      %(["#{@bytes.tr(COMMA, ",").delete_suffix!(',"')}]).force_encoding(Encoding::UTF_8)
    end
  end
end
