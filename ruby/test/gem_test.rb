# frozen_string_literal: true

require_relative "helper"

class GemTest < Minitest::Test
  include Scratch

  def gem_command(*arguments)
    output, status = Open3.capture2e(RbConfig.ruby, "-S", "gem", *arguments, chdir: ROOT)
    assert_predicate status, :success?, output
  end

  def test_a_bolt_runs_on_the_installed_gem
    gem_command("build", "--output", "#{@dir}/polystorm.gem")
    gem_command("install", "--local", "--no-document", "--install-dir", "#{@dir}/gems", "#{@dir}/polystorm.gem")
    frames, = serve(<<~RUBY, ["a"], env: { "RUBYLIB" => nil, "RUBYOPT" => nil, "GEM_HOME" => "#{@dir}/gems" })
      require "polystorm"
      Class.new do
        include Polystorm::Bolt
        def process(_) = emit(Dir.glob("sig/*", base: Gem.loaded_specs["polystorm"].gem_dir))
      end.new.run
    RUBY
    assert_equal [["sig/polystorm.rbs", [0, 1]]], emits(frames)
  end

  def test_signatures_name_exactly_the_methods_of_components
    File.read("#{ROOT}/sig/polystorm.rbs").scan(/^  module (\w+)$(.*?)^  end$/m).each do |name, body|
      methods = Polystorm.const_get(name).instance_methods(false)
      assert_equal methods.map(&:name).sort, body.scan(/def (.+?):/).flatten.sort
    end
  end
end
