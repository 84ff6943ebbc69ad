# frozen_string_literal: true

require_relative "helper"

class StandInTest < Minitest::Test
  include Scratch

  REQUIRES = ['require "./storm"', 'require "storm"', 'require_relative "storm"', 'require_relative "storm.rb"',
              'require File.expand_path("storm", __dir__)', 'load "./storm.rb"'].freeze
  ACCELERATE = { "POLYSTORM_ACCELERATE" => "1" }.freeze

  def served_by(line, env: {})
    write("script.rb", "#{line}\nprint File.dirname(Storm.const_source_location(:Protocol).first)")
    output, log, = ruby("-I.", "script.rb", env:)
    assert_empty log
    output
  end

  def bolt(body) = "require './storm'\nclass B < Storm::Bolt\n#{body}\nend\nB.new.run\nwarn 'returned'"

  def test_it_serves_where_the_file_is_missing_or_accelerated
    ours = "#{ROOT}/lib/polystorm/stand_ins"
    REQUIRES.each { |line| assert_equal ours, served_by(line), line }
    write("storm.rb", "module Storm\n  module Protocol; end\nend")
    REQUIRES.each { |line| assert_equal [@dir, ours], [served_by(line), served_by(line, env: ACCELERATE)], line }
  end

  def test_other_requires_are_left_alone
    write("weather/storm.rb", "require_relative 'rain'")
    write("weather/rain.rb", "print 'rain'; require 'absent'")
    output, log, = ruby("-e", "require './weather/storm'", env: ACCELERATE)
    assert_equal "rain", output
    assert_includes log, "cannot load such file -- absent"
  end

  def test_nothing_is_automatic_and_values_go_through_to_json
    frames, = serve(bolt(<<~RUBY), %w[a b])
      def process(tuple)
        emit([{ 1 => :one, id: tuple.id, at: Time.at(0).utc, bytes: "é".b }], anchors: [tuple])
        emit(tuple.values)
        ack(Storm::Tuple.new("1", nil, nil, nil, [])) if tuple.values == ["b"]
      end
    RUBY
    value = { "1" => "one", "at" => "1970-01-01 00:00:00 UTC", "bytes" => "é" }
    assert_equal [[{ **value, "id" => "0" }, [0, 1]], ["a", []], [{ **value, "id" => "1" }, [1, 1]], ["b", []]],
                 emits(frames)
    assert_equal [1], ids(frames, "acks")
  end

  def test_an_exception_is_reported_and_ends_run
    frames, log = serve(bolt("def process(tuple) = tuple.values[0] == 'b' ? raise('boom') : ack(tuple)"), %w[a b c])
    assert_equal [0], ids(frames, "acks")
    assert_match(/\AException in bolt: .*boom/, frames.last["msg"])
    refute_includes frames.last["msg"], ROOT
    assert_equal "returned\n", log
  end

  def test_hooks_may_be_private
    frames, = serve(bolt("private\ndef prepare(*) = @word = 'x'\ndef process(t) = emit([@word], anchor: t)"), ["a"])
    assert_equal [["x", [0, 1]]], emits(frames)
  end

  def test_invalid_text_raises_what_the_original_does
    frames, = serve(bolt(<<~'RUBY'), ["a"])
      def process(tuple)
        emit(["\xFF"], anchor: tuple)
      rescue JSON::GeneratorError
        emit(["rescued"], anchor: tuple)
      end
    RUBY
    assert_equal [["rescued", [0, 1]]], emits(frames)
  end

  def test_anchors_hold_across_a_full_lane
    body = "def process(tuple) = 3000.times { emit(tuple.values, anchors: [tuple]) }"
    frames, = serve(bolt(body), %w[a b c d e])
    assert_equal %w[a b c d e].each_with_index.to_h { |word, id| [[word, [id, 1]], 3000] }, emits(frames).tally
  end

  def test_an_override_of_emit_bolt_is_honoured
    frames, = serve(bolt("def process(tuple) = emit([1])\ndef emit_bolt(values, *) = super([values])"), ["a"])
    assert_equal [[[1], []]], emits(frames)
  end

  def test_use_of_internals_is_refused_by_name
    frames, log = serve(bolt("def read_message = 1\ndef process(_) = 1.times { send_msg_to_parent({}) }"), ["a"])
    assert_empty frames
    assert_match(/\AB overrides read_message; B#process calls send_msg_to_parent: .* do not accelerate/, log)
  end
end
