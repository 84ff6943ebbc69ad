# frozen_string_literal: true

require "polystorm"

# Works out what an order costs. An unknown product raises, which fails the order.
class Price
  include Polystorm::Bolt

  CENTS = { "tea" => 250, "coffee" => 320, "cake" => 475 }.freeze

  def process(tuple)
    tuple => { order:, customer:, product:, quantity: }
    emit [order, customer, CENTS.fetch(product) * quantity]
  end
end

Price.new.run
