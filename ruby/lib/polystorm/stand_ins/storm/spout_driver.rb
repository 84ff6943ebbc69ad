# frozen_string_literal: true

require_relative "../../spout_driver"
require_relative "json_values"
require_relative "script_driver"

module Polystorm
  module StandIns
    # Runs a Storm::Spout.
    class SpoutDriver < Polystorm::SpoutDriver
      include ScriptDriver

      def emit_plain(values, _anchors, id, stream = nil, task = nil)
        id = id_after_json(id)
        begin
          emit(values, id, stream, task, false)
        rescue EmitError => e
          gather(route_of_refusal(e), [], id)
        end
        emitted(task)
      end

      def emit_with(values, options)
        emit_plain(values, nil, options[:id], options[:stream] || nil, options[:direct_task] || nil)
      end

      private

      def prepare = @component.open(@dialect.conf, @dialect.context)

      def next_tuple = @component.nextTuple

      # storm.rb gets its ids back from the host, so a symbol returns as a string.
      def id_after_json(id) = Integer === id ? id : (JSON.parse([id].to_json).first if id)
    end
  end
end
