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

Object.const_get(ARGV[0]).new.run
