# frozen_string_literal: true

module Polystorm
  # An emit does not fit the component's streams, or holds a value that JSON would change.
  class EmitError < ArgumentError; end

  # The host has closed the pipes. Nobody is left to tell, so this exits quietly.
  class HostGone < SystemExit; end

  # What user code may raise without harm to the process.
  RECOVERABLE = [StandardError, ScriptError, SystemStackError].freeze
end
