# frozen_string_literal: true

require "json"
require_relative "surrogates"
require_relative "values"

module Polystorm
  # JSON, with short cuts for arrays of strings that need no escapes.
  module Codec
    OPTIONS = { allow_nan: true, max_nesting: false }.freeze
    SEPARATOR = '","'
    ESCAPED = "\\\\\"\x00-\x1F"
    TUPLES = '{"command":"tuples"'
    FIRST_STRING = ',"values":["'
    LAST_STRING = '"]}'

    class << self
      # Returns the JSON text of a message or a copied value.
      def encode(value)
        JSON.generate(value, OPTIONS)
      rescue JSON::GeneratorError
        encode_with_surrogates(value)
      end

      # Like encode, for the values of a frame.
      def encode_values(values)
        return encode(values) unless values.all?(String)

        text = values.join(SEPARATOR)
        text.valid_encoding? && only_separators?(text.b, values.size) ? %(["#{text}"]) : encode(values)
      end

      # Returns the value of binary JSON text, which it may change.
      def decode(json, revive_bytes:)
        escapes = json.include?("\\")
        message = decode_plain_tuples(json) unless escapes
        return message if message

        json = Surrogates.unescape(json) if escapes && json.match?(/\\u[dD]/n)
        revive_bytes &&= json.include?(Values::BYTES_KEY)
        message = JSON.parse(json.force_encoding(Encoding::UTF_8), OPTIONS)
        revive_bytes ? Values.revive(message) : message
      end

      private

      def only_separators?(binary, strings) = binary.count(ESCAPED) == 2 * (strings - 1)

      def decode_plain_tuples(json)
        return unless json.start_with?(TUPLES) && json.end_with?(LAST_STRING) && (at = json.index(FIRST_STRING))

        text = json.byteslice((at + FIRST_STRING.size)...-LAST_STRING.size)
        quotes = text.count('"')
        message = JSON.parse(json.byteslice(0, at) << "}")
        return unless quotes == 2 * ((message["count"] * message["arity"]) - 1)

        message["values"] = text.force_encoding(Encoding::UTF_8).split(SEPARATOR, -1)
        message if message["values"].size == (quotes / 2) + 1
      end

      def encode_with_surrogates(value)
        case value
        when Array then "[#{value.map { |item| encode_with_surrogates(item) }.join(",")}]"
        when Hash then "{#{value.map { |key, item| "#{encode(key)}:#{encode_with_surrogates(item)}" }.join(",")}}"
        when String then Surrogates.quote(value)
        else JSON.generate(value, OPTIONS)
        end
      end
    end
  end
end
