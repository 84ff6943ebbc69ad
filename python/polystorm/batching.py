"""A bolt that gathers tuples until there are enough, or they have waited long enough."""

from __future__ import annotations

import time
from collections.abc import Hashable
from typing import Any

from ._bolt_driver import BoltDriver
from ._dialects import Dialect
from ._tuples import Batch, Tuple, id_runs
from .bolt import BoltBase

__all__ = ["BatchingBolt", "TicklessBatchingBolt"]


class BatchingBolt(BoltBase):
    """Holds tuples, unacked, and hands them to ``process_batch`` in groups. It needs no ticks."""

    batch_size = 1000
    """A group is processed once it has this many tuples."""
    secs_between_batches: float = 1
    """All groups are processed once a tuple has waited this long, or half the message timeout."""
    ticks_between_batches: int | None = None
    """If set, they are also processed on a tick, with this many ticks in between."""

    _polystorm_driver: _BatchingDriver

    def group_key(self, tup: Tuple) -> Hashable:
        """Say which group a tuple belongs to. By default there is one. Raising fails the tuple."""
        return None

    def process_batch(self, key: Any, tups: list[Tuple]) -> None:
        """Handle one group. It is also called for what is left when the input ends.

        Emits are anchored to all its tuples. Returning acks them and raising fails
        them, except for those already acked or failed by hand.
        """
        raise NotImplementedError(f"{type(self).__name__} must define process_batch")

    def process(self, tup: Tuple) -> None:
        """Add a tuple to its group. An override must ack any tuple that it does not pass on."""
        self._polystorm_driver.hold(self.group_key(tup), tup)

    def process_batches(self) -> None:
        """Have every group processed without waiting for its size or age. Call it from a hook."""
        self._polystorm_driver.hurry()

    def _make_driver(self, dialect: Dialect) -> BoltDriver:
        return _BatchingDriver(self, dialect, self.storm_conf, self.context)


TicklessBatchingBolt = BatchingBolt
"""pystorm's name for a batching bolt that needs no ticks."""


class _BatchingDriver(BoltDriver):
    _bolt: BatchingBolt

    def __init__(self, bolt: BatchingBolt, dialect: Dialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        super().__init__(bolt, dialect, conf, context)
        self._groups: dict[Hashable, list[Tuple]] = {}
        self._full: list[tuple[Hashable, list[Tuple]]] = []
        """The groups that the frame in hand has filled."""
        self._due = 0.0
        """When the groups must be processed, if there are any."""
        self._ticks = 0

    def _takes_whole_batches(self) -> bool:
        return False

    def _on_batch(self, batch: Batch, suspect: bool) -> None:
        # A record that keeps failing goes alone, so that it takes no others with it.
        if suspect:
            self._process_all()
        self.process_each(batch, self._bolt.process, ack=False)
        full, self._full = self._full, []
        for key, tups in full:
            self._process(key, tups)
        if suspect:
            self._process_all()

    def hold(self, key: Hashable, tup: Tuple) -> None:
        """Add a tuple to a group."""
        groups = self._groups
        if not groups:
            timeout = self.conf.get("topology.message.timeout.secs") or 30
            self._due = time.monotonic() + min(self._bolt.secs_between_batches, timeout / 2)
        group = groups.setdefault(key, [])
        group.append(tup)
        if len(group) >= self._bolt.batch_size:
            self._full.append((key, groups.pop(key)))

    def hurry(self) -> None:
        """Make the groups due once the command in hand is finished."""
        self._due = 0

    def _time_to_alarm(self) -> float | None:
        return max(0, self._due - time.monotonic()) if self._groups else None

    def _on_alarm(self) -> None:
        self._process_all()

    def _on_tick(self) -> None:
        self._ticks += 1
        between = self._bolt.ticks_between_batches
        if between is not None and self._ticks % (between + 1) == 0:
            self._process_all()
        super()._on_tick()

    def _on_end(self) -> None:
        self._process_all()
        super()._on_end()

    def _process_all(self) -> None:
        groups, self._groups = self._groups, {}
        for key, tups in groups.items():
            self._process(key, tups)

    def _process(self, key: Hashable, tups: list[Tuple]) -> None:
        first = tups[0].id
        consecutive = [tup.id for tup in tups] == [*range(first, first + len(tups))]
        inputs = [first, len(tups)] if consecutive else id_runs(tups)
        self.process_together(inputs, self._bolt.process_batch, key, tups)
