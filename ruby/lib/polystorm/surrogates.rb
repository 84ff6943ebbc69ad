# frozen_string_literal: true

require "json"

module Polystorm
  # Lone surrogates, which strings may hold in Python and JavaScript, and which Ruby's JSON
  # mangles or refuses. Here each is the three bytes that UTF-8 would give it.
  module Surrogates
    BYTES = /(\xED[\xA0-\xBF][\x80-\xBF])/n
    # Pairs and escaped backslashes are matched only to be passed over.
    ESCAPE = /\\(?:\\|u[dD][89abAB]\h\h\\u[dD][c-fC-F]\h\h|u([dD][89a-fA-F]\h\h))/n

    class << self
      # Replaces their escapes in binary JSON text.
      def unescape(json)
        json.gsub(ESCAPE) { |escape| (hex = Regexp.last_match(1)) ? [hex.hex].pack("U").b : escape }
      end

      # Says whether text is valid UTF-8 apart from them.
      def valid?(text) = text.b.gsub(BYTES, "?").force_encoding(Encoding::UTF_8).valid_encoding?

      # Returns text as a JSON string.
      def quote(text)
        pieces = text.b.split(BYTES).map do |piece|
          piece.force_encoding(Encoding::UTF_8)
          piece.valid_encoding? ? JSON.generate(piece)[1...-1] : format("\\u%04x", piece.unpack1("U"))
        end
        %("#{pieces.join}")
      end
    end
  end
end
