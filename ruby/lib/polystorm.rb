# frozen_string_literal: true

require_relative "polystorm/batching_bolt"
require_relative "polystorm/bolt"
require_relative "polystorm/reliable_spout"
require_relative "polystorm/spout"
require_relative "polystorm/topology"

# Spouts and bolts for polystorm. They run unchanged on Apache Storm too.
module Polystorm
  # Builds a topology. The block runs inside it, or is given it if it takes an argument.
  def self.topology(name = nil, config: nil, &block)
    topology = Topology.new(name, config, caller_locations(1, 1).first)
    return topology unless block

    block.arity == 1 ? yield(topology) : topology.instance_exec(&block)
    topology
  end
end
