# Components on the Ruby SDK. The argument names the one to run.

require "polystorm"

class Echo
  include Polystorm::Bolt

  def process(tuple) = emit(tuple.values)
end

# Emits and then waits, until the test has seen that emit.
class Waiting
  include Polystorm::Bolt

  def process(tuple)
    emit tuple.values
    until File.exist?("seen")
      report_metric :waits
      sleep 0.05
    end
  end
end

# Computes for longer than the subprocess timeout, never letting go of the interpreter.
class Busy
  include Polystorm::Bolt

  def process_batch(batch)
    deadline = Time.now + conf["topology.subprocess.timeout.secs"] + 1
    report_metric :rounds while Time.now < deadline
    emit_columns batch.column(:line)
  end
end

class Numbers
  include Polystorm::ReliableSpout

  def max_fails = (3 if conf["limited"])

  def next_tuple
    (1..6).each { |number| emit [number], id: number }
    finish
  end

  def give_up(id, values, reason) = log("gave up on #{id} #{values}: #{reason}")
end

# Sums pairs, but never accepts 6, which takes 5 with it until the two travel apart.
class Sums
  include Polystorm::BatchingBolt

  def batch_size = 2
  def secs_between_batches = 0.05

  def process_batch(_key, tuples)
    numbers = tuples.map { |tuple| tuple[:number] }
    raise ArgumentError, "six" if numbers.include?(6)

    emit [numbers.sum]
  end
end

Object.const_get(ARGV[0]).new.run
