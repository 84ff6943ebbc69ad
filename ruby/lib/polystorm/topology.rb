# frozen_string_literal: true

require "json"

module Polystorm
  # A topology built in code, with the keys of a topology file. The host checks it.
  class Topology
    def initialize(name, config, location)
      @place = place_of(location)
      @description = { name:, config:, spouts: {}, bolts: {} }.compact
      @places = {}
      @components = {}
    end

    # Adds a spout, and returns its name. It is a class or object in this script, or has run: or use:.
    def spout(name, component = nil, **keys) = add(:spouts, name, component, keys)

    # Adds a bolt, likewise.
    def bolt(name, component = nil, **keys) = add(:bolts, name, component, keys)

    # Describes the topology to the host, or runs the component that the host asks for.
    def run
      # Removing them keeps a script that a component starts from obeying them too.
      if (path = ENV.delete("POLYSTORM_DESCRIBE"))
        File.write(path, JSON.generate({ topology: @description, place: @place, places: @places }))
        exit
      elsif (name = ENV.delete("POLYSTORM_COMPONENT"))
        component = @components.fetch(name) { abort "#{script} no longer defines #{name.inspect}: restart the run" }
        (Class === component ? component.new : component).run
      else
        abort "#{script} builds a topology: start it with `polystorm run #{$PROGRAM_NAME}`"
      end
    end

    private

    def script = File.basename($PROGRAM_NAME)

    def place_of(location) = { file: location.absolute_path || location.path, line: location.lineno }

    def add(section, name, component, keys)
      key = name.to_s
      if (earlier = @places[key])
        raise ArgumentError, "#{key.inspect} is already the name of the component on line #{earlier[:line]}: rename one"
      end

      @places[key] = place_of(caller_locations(2, 1).first)
      @description[section][key] = component ? with_code(key, component, keys.compact) : keys.compact
      name
    end

    def with_code(name, component, keys)
      unless Class === component ? component.method_defined?(:run) : component.respond_to?(:run)
        raise ArgumentError, "#{name.inspect} is given #{component.inspect}: give a class that includes " \
                             "Polystorm::Spout or Polystorm::Bolt or an instance of one, or write run: or use:"
      end
      raise ArgumentError, "#{name.inspect} has both a class and run: or use:; keep one" if keys[:run] || keys[:use]

      @components[name] = component
      { run: ["ruby", script], **keys, env: { **keys[:env].to_h, POLYSTORM_COMPONENT: name } }
    end
  end
end
