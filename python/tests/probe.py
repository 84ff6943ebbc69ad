"""What a component under test shares with its test, through files in its working directory.

Components import it, so it needs nothing but the standard library.
"""

import pickle
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PATIENCE = 20
"""How long, in seconds, anything waits for a condition."""


def append(path: Path, record: Any) -> None:
    with path.open("ab", buffering=0) as file:
        file.write(pickle.dumps(record))


def records(path: Path) -> list[Any]:
    found = []
    if path.exists():
        with path.open("rb") as file:
            while file.peek():
                found.append(pickle.load(file))
    return found


def note(record: Any) -> None:
    """Add a record to the test's ``result.notes``."""
    append(Path("notes"), record)


def await_delivery(values: list[Any]) -> None:
    """Wait until a tuple has arrived downstream."""
    wait_until(lambda: any(delivery[1] == values for delivery in records(Path("deliveries"))))


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never came true")
        time.sleep(0.002)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


class Judge:
    """The bolt downstream. By a tuple's first value, it fails "bad..." always and "flaky..." once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "deliveries"
        self._seen: set[str] = set()

    def accepts(self, stream: str, values: list[Any], task: int) -> bool:
        append(self._path, (stream, values, task))
        word = values[0] if values and isinstance(values[0], str) else ""
        if word.startswith("flaky") and word not in self._seen:
            self._seen.add(word)
            return False
        return not word.startswith("bad")
