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
      NOTHING = Object.new.freeze

      def initialize(...)
        super
        @in_hand = NOTHING
        @acks = @lane.acks
      end

      # Emits on the default stream. An anchor that is the tuple in hand takes the lane.
      def emit_plain(values, anchors, _id)
        in_hand = @in_hand.equal?(anchors) || (Array === anchors && anchors.size == 1 && @in_hand.equal?(anchors[0]))
        return TaskIds.allocate.__of_tuple__(@last_emitted += 1) if in_hand && @lane.add(values)

        emit_with(values, { anchors: })
      rescue EmitError
        emit_with(values, { anchors: })
      end

      def emit_with(values, options)
        anchors = numbers_of(options[:anchors] || options[:anchor])
        begin
          emit(values, options[:stream] || nil, anchors, options[:direct_task] || nil, false)
        rescue EmitError => e
          gather(route_of_refusal(e), 1, [], runs_of(anchors))
        end
        emitted(options[:direct_task])
      end

      def ack_tuple(tuple)
        return ack(number_of(tuple)) unless @in_hand.equal?(tuple)

        @acks << tuple.number
        flush unless @working
      end

      def fail_tuple(tuple) = self.fail(number_of(tuple), "failed by the bolt")

      private

      def prepare = @component.prepare(@dialect.conf, @dialect.context)

      def on_batch(batch, _suspect)
        only = batch.column(0) if batch.fields.size == 1
        in_lane(batch:) { send_lane until process_rows(batch, only) }
      ensure
        @in_hand = NOTHING
      end

      def process_rows(batch, only)
        bolt = @component
        first = batch.first_id
        origin = batch.origin
        @lane.each_row do |row|
          bolt.process(@in_hand = Delivered.allocate.deliver(origin, first + row, only ? [only[row]] : batch.row(row)))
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
