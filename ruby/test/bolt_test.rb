# frozen_string_literal: true

require_relative "helper"

class BoltTest < Minitest::Test
  include Scratch

  def bolt(body) = "require 'polystorm'\nclass B\ninclude Polystorm::Bolt\n#{body}\nend\nB.new.run"

  def test_values_may_change_after_the_emit
    frames, log = serve(bolt(<<~RUBY), ["a", "é" * 2000])
      def process(tuple)
        text = tuple[:in]
        [[text], [[text]], [{ key: text }], [text]].each { |values| emit values }
        emit_columns [text]
        text.replace("changed")
      end
    RUBY
    want = ["a", "é" * 2000].each_with_index.flat_map { |s, id| [s, [s], { "key" => s }, s, s].product([[id, 1]]) }
    assert_equal want, emits(frames)
    assert_empty log
  end

  def test_a_bad_value_or_a_script_error_fails_only_its_tuple
    frames, = serve(bolt(<<~'RUBY'), %w[é invalid missing deep ü], env: { "LC_ALL" => "C" })
      def process(tuple)
        case tuple
        in ["invalid"] then emit ["\xFF"]
        in { in: "missing" } then raise NotImplementedError, "\xFF".b
        in ["deep"] then process(tuple)
        else emit tuple.values
        end
      end
    RUBY
    assert_equal [["é", [0, 1]], ["ü", [4, 1]]], emits(frames)
    assert_equal [[0, 4], [1, 2, 3]], [ids(frames, "acks"), ids(frames, "fails")]
  end

  def test_flushes_from_another_thread_keep_anchors_and_order
    frames, = serve(bolt(<<~RUBY), Array.new(30_000, &:to_s))
      def prepare(*)
        Thread.current.priority = -3
        Thread.new { loop { report_metric(:turns) && Thread.pass } }
      end

      def process(tuple)
        emit [tuple[0]]
        Thread.pass if tuple.id % 5000 == 0
        emit [tuple.id], anchors: tuple if tuple.id % 100 == 0
        ack tuple if tuple.id % 3 == 0
      end
    RUBY
    want = (0...30_000).flat_map { |id| [id.to_s, *(id if (id % 100).zero?)].product([[id, 1]]) }
    assert_equal want, emits(frames)
    assert_equal (0...30_000).to_a, ids(frames, "acks").sort
  end

  def test_a_forked_process_cannot_emit
    frames, log = serve(bolt("def process(_) = emit([1]).then { Process.wait(fork { emit [2] }) }"), ["a"])
    assert_equal [[1, [0, 1]]], emits(frames)
    assert_includes log, "not from a forked process"
  end

  def test_stdout_goes_to_the_log
    _, log = serve("puts 'early'\n#{bolt("def process(_) = STDOUT.puts('late') || system('echo child')")}", ["a"])
    assert_equal "early\nlate\nchild\n", log
  end

  def test_logger_writes_to_the_host
    frames, = serve(bolt("def process(_) = logger.debug('unseen') && logger.warn { 'seen' }"), ["a"])
    assert_equal [{ "command" => "log", "msg" => "seen", "level" => 3 }], (frames.select { |frame| frame["msg"] })
  end

  def test_a_setting_that_lacks_its_question_mark_is_refused
    frames, = serve(<<~RUBY, ["a"])
      require "polystorm"
      Class.new { include Polystorm::Bolt; def auto_ack = false; def process(_) = nil }.new.run
    RUBY
    assert_match(/\A\S+#auto_ack is never called; name it auto_ack\?/, frames.last["msg"])
  end
end
