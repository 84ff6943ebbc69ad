# frozen_string_literal: true

require "minitest/autorun"
require "open3"
require "tmpdir"
require_relative "../lib/polystorm"

ROOT = File.expand_path("..", __dir__)

# Runs real interpreters in a scratch folder.
module Scratch
  def before_setup
    super
    @dir = File.realpath(Dir.mktmpdir)
  end

  def after_teardown
    FileUtils.remove_entry(@dir)
    super
  end

  def write(name, text)
    FileUtils.mkdir_p(File.dirname(path = File.join(@dir, name)))
    File.write(path, text)
  end

  # Returns stdout, stderr and the status, with the environment that the host gives a child.
  def ruby(*arguments, env: {}, input: "")
    child = { "RUBYLIB" => "#{ROOT}/lib", "RUBYOPT" => "-w -rpolystorm/stand_ins", **env }
    Open3.capture3(child, RbConfig.ruby, *arguments, chdir: @dir, stdin_data: input)
  end

  # Gives a bolt one frame of inputs. Returns what it sent after its pid, and its stderr.
  def serve(script, inputs, env: {})
    write("bolt.rb", script)
    context = { "stream->outputfields" => { default: ["out"] }, "source->stream->grouping" => { up: {} },
                "source->stream->fields" => { up: { default: ["in"] } } }
    frames = [{ conf: { "polystorm.batch.versions" => [1] }, pidDir: @dir, context: },
              { command: "tuples", comp: "up", stream: "default", task: 1, first: 0, count: inputs.size, arity: 1,
                values: inputs },
              { command: "shutdown" }]
    output, log, = ruby("bolt.rb", env:, input: frames.map { |frame| "#{frame.to_json}\nend\n" }.join)
    [output.force_encoding("UTF-8").split("\nend\n").drop(1).map { |frame| JSON.parse(frame) }, log]
  end

  # Returns each value that was emitted, with the runs of its anchors.
  def emits(frames)
    frames.select { |frame| frame["emits"] }.flat_map do |frame|
      anchors = frame["emits"].flat_map do |group|
        Array.new(group["count"]) { |i| group["anchors"] || [group["from"] + group["ends"].index { _1 > i }, 1] }
      end
      frame["values"].zip(anchors)
    end
  end

  def ids(frames, verdict) = frames.flat_map { |frame| Polystorm::Runs.ids(frame[verdict] || []) }
end
