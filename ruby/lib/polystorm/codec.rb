# frozen_string_literal: true

require "json"
require_relative "surrogates"
require_relative "values"

module Polystorm
  # JSON, with NaN, bytes and lone surrogates.
  module Codec
    OPTIONS = { allow_nan: true, max_nesting: false }.freeze

    class << self
      # Returns the JSON text of a message or a copied value.
      def encode(value)
        JSON.generate(value, OPTIONS)
      rescue JSON::GeneratorError
        encode_with_surrogates(value)
      end

      # Returns the value of binary JSON text, which it may change.
      def decode(json, revive_bytes:)
        # One byte is quicker to rule out than a pattern.
        json = Surrogates.unescape(json) if json.include?("\\") && json.match?(/\\u[dD]/n)
        revive_bytes &&= json.include?("$") && json.include?(Values::BYTES_KEY)
        message = JSON.parse(json.force_encoding(Encoding::UTF_8), OPTIONS)
        revive_bytes ? Values.revive(message) : message
      end

      private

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
