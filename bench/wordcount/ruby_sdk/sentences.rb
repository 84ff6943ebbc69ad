# frozen_string_literal: true

require "polystorm"
require_relative "feed"

# Emits tracked sentences.
class Sentences
  include Polystorm::Spout

  def initialize = @feed = Feed.new

  def next_tuple = @feed.take { |sentence, number| emit([sentence], id: number) }

  def ack(_number) = @feed.ack

  def fail(_number) = @feed.fail
end

Sentences.new.run
