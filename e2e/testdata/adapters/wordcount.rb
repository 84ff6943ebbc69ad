# A word count on Storm's storm.rb. The argument names the component to run.

require_relative "storm"

class Sentences < Storm::Spout
  def open(_conf, _context)
    @lines = File.readlines("in.txt", chomp: true, encoding: "utf-8")
    @waiting = @lines.each_index.to_a
  end

  def nextTuple
    number = @waiting.shift
    emit([@lines[number]], id: number) if number
  end

  def ack(number) = log("acked #{number}")

  def fail(number) = @waiting.push(number)
end

class Split < Storm::Bolt
  def process(tuple)
    if @stumbled
      tuple.values[0].split.each { |word| emit([word], anchor: tuple) }
      ack(tuple)
    else
      @stumbled = true
      fail(tuple)
    end
  end
end

class Count < Storm::Bolt
  def prepare(_conf, _context)
    @counts = Hash.new(0)
  end

  def process(tuple)
    if tuple.stream == "__tick"
      @counts.each { |word, count| emit([word, count]) }
    else
      @counts[tuple.values[0]] += 1
    end
    ack(tuple)
  end
end

Object.const_get(ARGV[0]).new.run
