# frozen_string_literal: true

require "json"

# The files through which a job answers the harness, as in results.py.
module Results
  SPOUT_REPORT = "spout.json"
  COUNTS = "counts.json"

  def self.publish(name, values)
    File.write("#{name}.part", JSON.generate(values))
    File.rename("#{name}.part", name)
  end

  def self.publish_counts_if_final(counts)
    publish(COUNTS, counts) if File.exist?(SPOUT_REPORT)
  end
end
