# frozen_string_literal: true

require "io/wait"
require_relative "codec"
require_relative "errors"

module Polystorm
  # The pipes to the host: frames in and out, safely from any thread.
  class Channel
    TERMINATOR = "\nend\n"
    CHUNK = 256 << 10

    # Moves the protocol to private descriptors. Standard output then leads to standard error and
    # standard input is empty, for C code and subprocesses as much as for puts.
    def self.take_stdio(**options)
      # Going round STDOUT keeps what is in its buffer out of the protocol.
      input, output, errors = %w[r w w].each_with_index.map { |mode, fd| IO.for_fd(fd, mode, autoclose: false) }
      channel = new(input.dup, output.dup, **options)
      input.reopen(File::NULL)
      output.reopen(errors)
      $stdout.flush
      $stdout.sync = true
      channel
    end

    def initialize(input, output, revive_bytes: true)
      @input = input.binmode
      @output = output.binmode
      @output.sync = true
      @revive_bytes = revive_bytes
      @chunk = String.new(capacity: CHUNK)
      @unframed = String.new
      @commands = []
      @replies = []
      @writing = Mutex.new
      # One thread at a time reads, and sorts what it finds for all the others.
      @reader = nil
      @turn = Mutex.new
      @turn_over = ConditionVariable.new
    end

    def post(message) = write(Codec.encode(message) << TERMINATOR)

    # Writes whole frames. Not even Timeout may cut one short.
    def write(frames)
      @writing.synchronize { Thread.handle_interrupt(Object => :never) { @output.write(frames) } }
    rescue Errno::EPIPE
      raise HostGone
    end

    # Returns the next message that is not a reply, or nil if it takes longer than timeout.
    def command(timeout = nil)
      wait_for(@commands, timeout) if @commands.empty?
      @commands.shift
    end

    # Returns the next list of task ids.
    def reply
      wait_for(@replies, nil)
      @replies.shift
    end

    private

    def wait_for(queue, timeout)
      while queue.empty?
        read(timeout) if take_turn(queue, timeout)
        break if timeout
      end
    end

    def take_turn(queue, timeout)
      @turn.synchronize do
        next false unless queue.empty?
        next @reader = Thread.current unless @reader

        @turn_over.wait(@turn, timeout)
        false
      end
    end

    def read(timeout)
      sort(@input.readpartial(CHUNK, @chunk)) if timeout.nil? || @input.wait_readable(timeout)
    rescue EOFError
      raise HostGone
    ensure
      @turn.synchronize do
        @reader = nil
        @turn_over.broadcast
      end
    end

    # Both hosts write a message on one line, and one byte is quicker to find than five.
    def sort(chunk)
      start = 0
      search_from = [@unframed.size - TERMINATOR.size, 0].max
      @unframed << chunk
      while (stop = @unframed.index("\n", search_from)) && stop + TERMINATOR.size <= @unframed.size
        message = Codec.decode(@unframed.byteslice(start...stop), revive_bytes: @revive_bytes)
        (Array === message ? @replies : @commands) << message
        start = search_from = stop + TERMINATOR.size
      end
      @unframed = @unframed.byteslice(start..) if start.positive?
    end
  end
end
