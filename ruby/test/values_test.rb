# frozen_string_literal: true

require_relative "helper"

class ValuesTest < Minitest::Test
  include Polystorm

  def round_trip(*values)
    text = Codec.encode(Values.copy(values))
    assert_predicate text, :valid_encoding?
    decode(text)
  end

  def decode(json) = Codec.decode(json.b, revive_bytes: true)

  def test_text_in_any_encoding_arrives_as_utf8
    misread = "é".dup.force_encoding("US-ASCII")
    assert_equal ["é"] * 4, round_trip("é".encode("ISO-8859-1"), "é".encode("UTF-16LE"), misread, :é)
  end

  def test_binary_strings_stay_binary
    arrived = round_trip("abc".b, ["\xFF".b], "abc").flatten
    assert_equal ["abc", "\xFF".b, "abc"], arrived
    assert_equal %w[ASCII-8BIT ASCII-8BIT UTF-8], (arrived.map { |text| text.encoding.name })
  end

  def test_numbers_survive
    nan, *rest = round_trip(Float::NAN, -Float::INFINITY, 10**5000, 1e22)
    assert_predicate nan, :nan?
    assert_equal [-Float::INFINITY, 10**5000, 1e22], rest
  end

  def test_lone_surrogates_go_back_as_they_came
    json = '["\ud800","a\udfff\"\ud800b",{"\udc00":["\\\\ud800"]}]'
    assert_equal json, Codec.encode(Values.copy(decode(json)))
    assert_equal ["😀"], decode('["\ud83d\ude00"]')
  end

  def test_what_json_would_change_is_refused
    cycle = [].tap { |array| array << array }
    invalid = ["\xFF", "\x81".dup.force_encoding("Shift_JIS"), "\xFF".dup.force_encoding("US-ASCII")]
    [Time.now, 1r, { 1 => 2 }, { a: 1, "a" => 2 }, cycle, *invalid].each do |value|
      assert_predicate assert_raises(EmitError) { Values.copy([value]) }.message, :valid_encoding?
    end
  end
end
