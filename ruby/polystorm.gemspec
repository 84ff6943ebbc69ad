# frozen_string_literal: true

Gem::Specification.new do |spec|
  spec.name = "polystorm"
  spec.version = "0.1.0"
  spec.summary = "Spouts and bolts for polystorm and Apache Storm"
  spec.authors = ["The polystorm authors"]
  spec.homepage = "https://github.com/polystorm/polystorm"
  spec.required_ruby_version = ">= 3.1"
  spec.metadata["rubygems_mfa_required"] = "true"
  # The stand-ins work only under the host, which brings its own.
  spec.files = Dir.glob(["lib/**/*.rb", "sig/**/*.rbs"], base: __dir__).grep_v(/stand_ins/)
end
