# The twins of components.py, on the Ruby SDK. The argument names the one to run.

require "polystorm"

module Journal
  def journal(name) = File.join(conf["journal"], name)

  def note(*words) = File.write(journal("events"), "#{[component_name, *words].join(" ")}\n", mode: "a")
end

class Lines
  include Polystorm::ReliableSpout
  include Journal

  def prepare(conf, _context)
    @waiting = conf["lines"].each_with_index.to_a
    @unacked = @waiting.size
  end

  def next_tuple
    line, number = @waiting.shift
    emit([line], id: number) if line
  end

  def ack(id)
    note("ack", id)
    File.write(journal(component_name), "") if (@unacked -= 1).zero?
  end

  def fail(id) = note("fail", id)
end

class Split
  include Polystorm::Bolt

  def process(tuple)
    line = tuple[:line]
    if line == "stumble once" && !@stumbled
      @stumbled = true
      raise line
    end
    return emit([line], stream: "comments") if line.start_with?("#")

    line.split.each { |word| emit [word] }
  end
end

class Count
  include Polystorm::BatchingBolt
  include Journal

  def initialize = @counts = Hash.new(0)

  def group_key(tuple) = tuple[:word]

  def process_batch(word, tuples) = @counts[word] += tuples.size

  def process_tick(_tuple)
    return if @reported || !File.exist?(journal(conf["spout"]))

    emit [@counts]
    @reported = true
  end
end

Object.const_get(ARGV[0]).new.run
