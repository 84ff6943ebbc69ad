# frozen_string_literal: true

require_relative "../../values"

module Polystorm
  module StandIns
    # Copies values as storm.rb sends them: through to_json, and with no notion of bytes.
    module JsonValues
      class << self
        def copy(values) = Values.copy(convert(values))

        def convert(value)
          case value
          when String then convert_text(value)
          when Integer, nil, true, false then value
          else convert_object(value)
          end
        end

        private

        # Invalid text raises what to_json does, which a script may rescue.
        def convert_text(text)
          text = text.dup.force_encoding(Encoding::UTF_8) if text.encoding == Encoding::BINARY
          text.to_json if text.encoding == Encoding::UTF_8 && !text.valid_encoding? && !Surrogates.valid?(text)
          text
        end

        def convert_object(value)
          return value.map { |item| convert(item) } if value.instance_of?(Array)
          return value.to_h { |key, item| [key.to_s, convert(item)] } if value.instance_of?(Hash)

          converted = JSON.parse([value].to_json).first
          return converted unless converted == Kernel.instance_method(:to_s).bind_call(value)

          raise EmitError, "a #{value.class} would be sent as #{converted}, without its content: give it a to_json"
        end
      end
    end
  end
end
