# frozen_string_literal: true

require_relative "helper"

class ValuesTest < Minitest::Test
  include Polystorm

  def round_trip(*values)
    text = Codec.encode_values(Values.copy(values))
    assert_predicate text, :valid_encoding?
    decode(text, values.size)
  end

  def decode(values, count)
    frame = %({"command":"tuples","count":#{count},"arity":1,"values":#{values}})
    Codec.decode(frame.b, revive_bytes: true)["values"]
  end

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
    assert_equal json, Codec.encode_values(Values.copy(decode(json, 3)))
    assert_equal ["😀"], decode('["\ud83d\ude00"]', 1)
  end

  def test_what_json_would_change_is_refused
    cycle = [].tap { |array| array << array }
    invalid = ["\xFF", "\x81".dup.force_encoding("Shift_JIS"), "\xFF".dup.force_encoding("US-ASCII")]
    [Time.now, 1r, { 1 => 2 }, { a: 1, "a" => 2 }, cycle, *invalid].each do |value|
      assert_predicate assert_raises(EmitError) { Values.copy([value]) }.message, :valid_encoding?
    end
  end

  def test_short_cuts_agree_with_json
    random = Random.new(1)
    pieces = ["a", "é", ",", '","', '"', "\\", "\n", "]}", "", "\0"]
    3000.times do
      strings = Array.new(random.rand(1..3)) { pieces.sample(random.rand(3), random:).join.encode("UTF-8") }
      assert_equal strings, round_trip(*strings)
      buffer = [*strings, "later"].sum("") { |text| text + PackedStrings::ENDING }
      assert_equal strings, JSON.parse(PackedStrings.new(buffer, 0, strings.size).encode)
      mixed = strings.insert(random.rand(strings.size), [1, %w[a b], nil].sample(random:))
      assert_equal mixed, round_trip(*mixed)
    end
  end
end
