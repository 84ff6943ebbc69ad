# Components on storm.rb, which is not beside them. The argument names the one to run.

require "./storm"

class Numbers < Storm::Spout
  def open(_conf, _context) = @waiting = %i[one opaque three]

  def nextTuple
    name = @waiting.shift
    emit([name], id: name) if name
  end

  def ack(id) = log("acked #{id.inspect}")

  def fail(id) = log("failed #{id.inspect}")
end

# Reads each emit's task ids only at the next tick.
class Router < Storm::Bolt
  def prepare(_conf, _context) = @sent = {}

  def process(tuple)
    if tuple.stream == "__tick"
      @sent.each { |name, tasks| log("#{name} went to #{tasks.to_json}, #{tasks == tasks.sort}") }.clear
    else
      name = tuple.values[0]
      @sent[name] = emit([name == "opaque" ? Object.new : name], anchors: [tuple])
    end
    ack(tuple)
  end
end

Object.const_get(ARGV[0]).new.run
