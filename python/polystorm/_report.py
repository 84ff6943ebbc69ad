"""What a component has to tell its host, in a form that suits both dialects."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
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

Route = Mapping[str, Any]
"""The members of a group that say where its tuples go. Equal routes are the same object."""

MAX_SKIPPED = 16
"""A new group is shorter than the "ends" of this many inputs that have no tuples."""


class Report:
    """The content of one batch frame. Emits take effect first, then acks, then fails."""

    __slots__ = ("_route", "acks", "emits", "fails", "reason", "values")

    def __init__(self) -> None:
        self.emits: list[Group] = []
        self.values: list[Any] = []
        self.acks: Runs = []
        self.fails: Runs = []
        self.reason = ""
        self._route: Route | None = None
        """The route of the last group, if more tuples may join that."""

    def add_group(self, group: Group, values: list[Any]) -> None:
        """Add a complete group."""
        self.emits.append(group)
        self.values += values
        self._route = None

    def add_anchored(self, route: Route, count: int, values: list[Any], anchors: Runs) -> None:
        """Add a bolt's tuples, to the last group if they fit it."""
        self.values += values
        to_one_input = len(anchors) == 2 and anchors[1] == 1
        if route is self._route:
            last = self.emits[-1]
            if to_one_input and (ends := last.get("ends")):
                step = anchors[0] - last["from"] - len(ends) + 1
                if 0 <= step <= MAX_SKIPPED:
                    if step:
                        ends += [ends[-1]] * step
                    ends[-1] = last["count"] = ends[-1] + count
                    return
            elif (theirs := last.get("anchors")) is anchors or theirs == anchors:
                last["count"] += count
                return
        self._route = route
        if to_one_input:
            self.emits.append({**route, "count": count, "from": anchors[0], "ends": [count]})
        else:
            self.emits.append({**route, "count": count, "anchors": anchors})

    def add_numbered(self, route: Route, count: int, values: list[Any], first_id: int | None) -> None:
        """Add a spout's tuples, to the last group if they fit it. Numbers must come in order."""
        self.values += values
        if route is self._route and (self.emits[-1]["first_id"] is None) == (first_id is None):
            self.emits[-1]["count"] += count
        else:
            self._route = route
            self.emits.append({**route, "count": count, "first_id": first_id})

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
                if group.get("first_id") is not None:
                    single["first_id"] += i
                yield single, self.values[at : at + arity]
                at += arity
