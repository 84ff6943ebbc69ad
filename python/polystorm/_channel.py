"""The pipes to the host: frames in and out, safely from any thread."""

from __future__ import annotations

import io
import os
import select
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from ._values import decode, encode

TERMINATOR = b"\nend\n"


class HostGone(SystemExit):
    """The host has closed the pipes. Nobody is left to tell, so this exits quietly."""


class Channel:
    """Reads and writes frames on a pair of descriptors."""

    def __init__(self, input_fd: int, output_fd: int) -> None:
        self.decode: Callable[[str], Any] = decode
        self._input = io.FileIO(input_fd, "r")
        self._output_fd = output_fd
        self._chunk = memoryview(bytearray(256 << 10))
        self._unframed = bytearray()
        self._commands: deque[dict[str, Any]] = deque()
        self._replies: deque[list[int]] = deque()
        self._write_lock = threading.RLock()
        # One thread at a time reads, and sorts what it finds for all the others.
        self._turn = threading.Condition()
        self._reading = False

    @classmethod
    def take_stdio(cls) -> Channel:
        """Move the protocol to private descriptors.

        Standard output then leads to standard error and standard input is empty,
        for C code and subprocesses as much as for print().
        """
        channel = cls(os.dup(0), os.dup(1))
        os.dup2(2, 1)
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True)
        return channel

    def send(self, message: dict[str, Any]) -> None:
        """Write one message."""
        self.write(encode(message) + TERMINATOR)

    def write(self, frames: bytes) -> None:
        """Write whole frames."""
        rest = memoryview(frames)
        with self._write_lock:
            try:
                while rest:
                    rest = rest[os.write(self._output_fd, rest) :]
            except BrokenPipeError:
                raise HostGone from None

    def command(self, timeout: float | None = None) -> dict[str, Any] | None:
        """Return the next message that is not a reply, or None if it takes longer than timeout."""
        if not self._commands:
            self._wait_for(self._commands, timeout)
        return self._commands.popleft() if self._commands else None

    def reply(self) -> list[int]:
        """Return the next list of task ids."""
        self._wait_for(self._replies, None)
        return self._replies.popleft()

    def _wait_for(self, queue: deque[Any], timeout: float | None) -> None:
        while True:
            with self._turn:
                if queue:
                    return
                reader, self._reading = not self._reading, True
                if not reader:
                    self._turn.wait(timeout)
            if reader:
                try:
                    self._read(timeout)
                finally:
                    with self._turn:
                        self._reading = False
                        self._turn.notify_all()
            if timeout is not None:
                return

    def _read(self, timeout: float | None) -> None:
        if timeout is not None and not select.select([self._input], [], [], timeout)[0]:
            return
        size = self._input.readinto(self._chunk)
        if not size:
            raise HostGone
        text = self._unframed
        start, search_from = 0, max(0, len(text) - len(TERMINATOR))
        text += self._chunk[:size]
        # Both hosts write a message on one line, and one byte is quicker to find than five.
        while (end := text.find(b"\n", search_from)) >= 0 and end + len(TERMINATOR) <= len(text):
            message = self.decode(text[start:end].decode())
            (self._replies if type(message) is list else self._commands).append(message)
            start = search_from = end + len(TERMINATOR)
        del text[:start]
