# frozen_string_literal: true

require_relative "../../spout_driver"
require_relative "json_values"
require_relative "script_driver"

module Polystorm
  module StandIns
    # Runs a Storm::Spout.
    class SpoutDriver < Polystorm::SpoutDriver
      include ScriptDriver

      def emit_with(values, options)
        id = id_after_json(options[:id])
        begin
          emit(values, id, options[:stream] || nil, options[:direct_task] || nil, false)
        rescue EmitError => e
          gather(route_of_refusal(e), [], id)
        end
        emitted(options[:direct_task])
      end

      private

      def prepare = @component.open(@dialect.conf, @dialect.context)

      def next_tuple = @component.nextTuple

      # storm.rb gets its ids back from the host, so a symbol returns as a string.
      def id_after_json(id) = Integer === id ? id : (JSON.parse([id].to_json).first if id)
    end
  end
end
