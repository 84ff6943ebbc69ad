# frozen_string_literal: true

require_relative "errors"
require_relative "surrogates"

module Polystorm
  # What a tuple may hold.
  #
  # Encoding waits for a whole frame. Copying at the emit makes a bad value raise there, and
  # leaves the caller free to change its own.
  module Values
    MAX_DEPTH = 64
    BYTES_KEY = "$polystorm.bytes"
    UTF_8 = Encoding::UTF_8

    class << self
      # Returns an encodable copy of what was passed to emit.
      def copy(values)
        raise EmitError, "emit takes an array, not #{values.class}: write emit [value]" unless Array === values

        values.map do |value|
          # scrub is the quickest way to check and copy. It calls the block only for invalid bytes.
          String === value && value.encoding == UTF_8 ? value.scrub { break copy_text(value) } : copy_value(value, 1)
        end
      end

      # Turns the bytes in a parsed or copied value into binary strings.
      def revive(value)
        case value
        when Array then value.map { |item| revive(item) }
        when Hash then bytes_in(value) || value.transform_values { |item| revive(item) }
        else value
        end
      end

      # Returns any object as valid UTF-8, for a log.
      def printable(object)
        text = object.to_s
        text = text.dup.force_encoding(UTF_8) if untagged?(text)
        text.encode(UTF_8, invalid: :replace, undef: :replace)
      rescue EncodingError
        text.dump
      end

      # Returns the start of what inspect says, for an error.
      def glimpse(object, length = 60) = printable(object.inspect)[0, length]

      private

      def copy_value(value, depth)
        case value
        when Integer, Float, nil, true, false then value
        when String then value.encoding == Encoding::BINARY ? copy_bytes(value, depth) : copy_text(value)
        when Symbol then copy_text(value.name)
        when Array then nest(depth) { value.map { |item| copy_value(item, depth + 1) } }
        when Hash then nest(depth) { copy_hash(value, depth + 1) }
        else
          raise EmitError, "cannot emit #{glimpse(value)}, of class #{value.class}: " \
                           "convert it to a String, Integer, Float, true, false, nil, Array or Hash"
        end
      end

      def nest(depth)
        raise EmitError, "a value is nested more than #{MAX_DEPTH} levels deep, or contains itself" if depth > MAX_DEPTH

        yield
      end

      def copy_bytes(bytes, depth) = nest(depth) { { BYTES_KEY => [bytes].pack("m0") } }

      def copy_text(text)
        copy = String.new(text)
        untagged?(copy) ? copy.force_encoding(UTF_8) : copy.encode!(UTF_8)
        return copy if copy.valid_encoding? || Surrogates.valid?(copy)

        raise EncodingError
      rescue EncodingError
        raise EmitError, "cannot emit #{glimpse(text)}, which is not valid #{text.encoding} text: " \
                         "correct it with force_encoding or scrub, or emit it as bytes with String#b"
      end

      # Under LANG=C, Ruby labels whatever it reads as US-ASCII.
      def untagged?(text) = text.encoding == Encoding::US_ASCII || text.encoding == Encoding::BINARY

      def copy_hash(hash, depth)
        copy = hash.to_h { |key, item| [copy_key(key), copy_value(item, depth)] }
        return copy if copy.size == hash.size

        raise EmitError, "cannot emit a hash with two keys of one name, among #{glimpse(hash.keys)}: drop one"
      end

      def copy_key(key)
        return copy_text(key.to_s) if String === key || Symbol === key

        raise EmitError, "cannot emit a hash with the key #{glimpse(key)}: make its keys strings or symbols"
      end

      def bytes_in(hash)
        hash[BYTES_KEY].unpack1("m0") if hash.size == 1 && String === hash[BYTES_KEY]
      rescue ArgumentError
        nil # not base64, so an ordinary hash
      end
    end
  end
end
