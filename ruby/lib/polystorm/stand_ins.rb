# frozen_string_literal: true

# Every Ruby process under the host loads this file, whatever its version. So it keeps to old
# syntax, and loads nothing else until a script requires Storm's storm.rb.
module Polystorm
  # Serves a stand-in to scripts that require Storm's storm.rb.
  module StandIns
    STORM = %r{\A(?:(?:\.\.?)?/(?:.*/)?)?storm(?:\.rb)?\z}

    class << self
      # Loads feature, which is the block's job unless the stand-in should serve.
      def serve(feature)
        return load_storm if ENV["POLYSTORM_ACCELERATE"] == "1" && original?(feature)

        begin
          yield
        rescue LoadError => e
          e.path == feature ? load_storm : raise
        end
      end

      private

      def load_storm
        Kernel.require(File.expand_path("stand_ins/storm", __dir__))
      end

      # A file may be called storm.rb and be something else.
      def original?(feature)
        _, path = $LOAD_PATH.resolve_feature_path(feature)
        path && File.binread(path).match?(/^module Storm\b.*^\s*module Protocol\b/m)
      end
    end

    # Sits between Object and Kernel, where it survives libraries that redefine Kernel#require.
    module Requiring
      private

      def require(feature)
        path = File.path(feature)
        STORM.match?(path.b) ? StandIns.serve(path) { super } : super
      end

      def require_relative(feature)
        place = caller_locations(1, 1).first
        path = File.absolute_path(feature, File.dirname(place.absolute_path || place.path))
        STORM.match?(path.b) ? StandIns.serve(path) { super(path) } : super(path)
      end

      def load(file, *)
        path = File.path(file)
        STORM.match?(path.b) ? StandIns.serve(path) { super } : super
      end
    end
  end
end

Object.include(Polystorm::StandIns::Requiring) if (RUBY_VERSION.split(".").map(&:to_i) <=> [3, 1]) >= 0
