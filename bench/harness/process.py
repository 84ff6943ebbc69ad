"""An engine's process, from launch to the end of everything it started."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import BenchError

POLL_SECONDS = 0.1
STOP_SECONDS = 30


class Process:
    """A running script that ends in `exec`, so that its pid is the engine's."""

    def __init__(self, child: "subprocess.Popen[bytes]") -> None:
        self._child = child

    def wait_for(self, path: Path, timeout: float) -> None:
        """Return once the file exists."""
        deadline = time.monotonic() + timeout
        while True:
            status = self._child.poll()  # Before looking, as it may write the file and exit.
            if path.exists():
                return
            if status is not None:
                raise BenchError(f"exited with status {status} before writing {path.name}")
            if time.monotonic() > deadline:
                raise BenchError(f"wrote no {path.name} within {timeout:.0f} s")
            time.sleep(POLL_SECONDS)

    def peak_memory(self) -> int | None:
        """Return the peak resident bytes of this process alone, or None if it has exited."""
        with suppress(FileNotFoundError, ProcessLookupError):
            for line in Path(f"/proc/{self._child.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    return int(line.split()[1]) * 1024
        return None

    def stop(self) -> None:
        """Ask the process to stop, and insist that it does so cleanly."""
        self._child.terminate()
        try:
            status = self._child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            raise BenchError(f"was still running {STOP_SECONDS} s after SIGTERM") from None
        if status != 0:
            raise BenchError(f"exited with status {status} after SIGTERM")


@contextmanager
def launch(script: Path, log: Path) -> Iterator[Process]:
    """Run a script in a process group of its own, which is killed on leaving the block."""
    with log.open("wb") as output:
        child = subprocess.Popen(
            [script],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield Process(child)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
