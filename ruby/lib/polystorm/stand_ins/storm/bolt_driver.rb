# frozen_string_literal: true

require_relative "../../bolt_driver"
require_relative "script_driver"
require_relative "tuple"

module Polystorm
  module StandIns
    # Runs a Storm::Bolt.
    class BoltDriver < Polystorm::BoltDriver
      include ScriptDriver

      Delivered = ::Storm::DeliveredTuple

      def emit_with(values, options)
        anchors = options[:anchors] || options[:anchor]
        only = Array === anchors && anchors.size == 1 ? anchors[0] : anchors
        return emitted(nil) if options.size == 1 && Delivered === only && @lane.add_for(only.number, values)

        emit(values, options[:stream] || nil, numbers_of(anchors), options[:direct_task] || nil, false)
        emitted(options[:direct_task])
      rescue EmitError => e
        gather(route_of_refusal(e), 1, [], runs_of(numbers_of(anchors)))
        emitted(options[:direct_task])
      end

      def ack_tuple(tuple) = ack(Delivered === tuple ? tuple.number : number_of(tuple))

      def fail_tuple(tuple) = self.fail(number_of(tuple), "failed by the bolt")

      private

      def prepare = @component.prepare(@dialect.conf, @dialect.context)

      def on_batch(batch, _suspect)
        bolt = @component
        first = batch.first_id
        origin = batch.origin
        only = batch.column(0) if batch.fields.size == 1
        in_lane(batch:) do
          @lane.each_row do |row|
            bolt.process(Delivered.allocate.deliver(origin, first + row, only ? [only[row]] : batch.row(row)))
          end
        end
      end

      def on_tick(tick)
        in_lane { @component.process(Delivered.allocate.deliver(tick.origin, tick.first_id, tick.row(0))) }
      end

      def on_end = nil

      def numbers_of(anchors) = (Enumerable === anchors ? anchors : [anchors].compact).map { |tuple| number_of(tuple) }

      def number_of(tuple) = Integer(tuple.id)
    end
  end
end
