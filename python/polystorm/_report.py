"""What a component has to tell its host, in a form that suits both dialects."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

Runs = list[int]
"""Ids, written as first, count, first, count and so on."""


def add_run(runs: Runs, first: int, count: int) -> None:
    """Add count ids from first on."""
    if runs and runs[-2] + runs[-1] == first:
        runs[-1] += count
    elif count:
        runs += (first, count)


def each_id(runs: Runs) -> Iterator[int]:
    """Yield every id in runs."""
    for first, count in zip(runs[::2], runs[1::2], strict=True):
        yield from range(first, first + count)


Group = dict[str, Any]
"""Tuples emitted one after another on one stream: an item of a batch frame's "emits"."""


class Report:
    """The content of one batch frame. Emits take effect first, then acks, then fails."""

    __slots__ = ("acks", "emits", "fails", "reason", "values")

    def __init__(self) -> None:
        self.emits: list[Group] = []
        self.values: list[Any] = []
        self.acks: Runs = []
        self.fails: Runs = []
        self.reason = ""

    def singles(self) -> Iterator[tuple[Group, list[Any]]]:
        """Yield each emitted tuple as a group of its own, with its values."""
        at = 0
        for group in self.emits:
            shared = {key: value for key, value in group.items() if key not in ("from", "ends")}
            ends, arity, inputs_passed = group.get("ends", ()), group["arity"], 0
            for i in range(group["count"]):
                single = {**shared, "count": 1}
                while inputs_passed < len(ends) and ends[inputs_passed] <= i:
                    inputs_passed += 1
                if inputs_passed < len(ends):
                    single["anchors"] = [group["from"] + inputs_passed, 1]
                if "first_id" in group:
                    single["first_id"] += i
                yield single, self.values[at : at + arity]
                at += arity
