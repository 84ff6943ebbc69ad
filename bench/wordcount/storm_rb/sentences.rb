# frozen_string_literal: true

require_relative "storm"
require_relative "feed"

# Emits tracked sentences.
class Sentences < Storm::Spout
  def open(_conf, _context) = @feed = Feed.new

  def nextTuple = @feed.take { |sentence, number| emit([sentence], id: number) }

  def ack(_number) = @feed.ack

  def fail(_number) = @feed.fail
end

Sentences.new.run
