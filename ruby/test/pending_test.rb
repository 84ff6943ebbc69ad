# frozen_string_literal: true

require_relative "helper"

class PendingTest < Minitest::Test
  def test_it_agrees_with_a_hash_and_keeps_no_finished_page
    random = Random.new(1)
    pending = Polystorm::Pending.new
    model = {}
    2000.times do
      ids = Array.new(random.rand(1..(random.rand(3).zero? ? 600 : 3))) { Object.new }
      pending.add(ids).then { |first| ids.each.with_index(first) { |id, number| model[number] = id } }
      while model.size > 500
        first = model.keys.sample(random:)
        numbers = (first..).take_while { |number| model.key?(number) && number < first + 400 }
        assert_equal(numbers.map { |number| model.delete(number) }, pending.take(first, numbers.size))
      end
      assert_equal model.size, pending.size
    end
    assert_operator pending.instance_variable_get(:@pages).size, :<=, model.keys.uniq { _1 / 256 }.size + 1
  end
end
