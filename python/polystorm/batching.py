"""A bolt that gathers tuples until there are enough, or they have waited long enough."""

from __future__ import annotations

import time
from collections.abc import Hashable
from typing import Any

from ._bolt_driver import BoltDriver, id_runs
from ._dialects import BatchDialect
from ._tuples import Batch, Tuple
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

    def group_key(self, tup: Tuple) -> Hashable:
        """Say which group a tuple belongs to. By default there is one. Raising fails the tuple."""
        return None

    def process_batch(self, key: Any, tups: list[Tuple]) -> None:
        """Handle one group. It is also called for what is left when the input ends.

        Emits are anchored to all its tuples. Returning acks them and raising fails
        them, except for those already acked or failed by hand.
        """
        raise NotImplementedError(f"{type(self).__name__} must define process_batch")

    def _make_driver(self, dialect: BatchDialect) -> BoltDriver:
        return _BatchingDriver(self, dialect, self.storm_conf, self.context)


TicklessBatchingBolt = BatchingBolt
"""pystorm's name for a batching bolt that needs no ticks."""


class _BatchingDriver(BoltDriver):
    _bolt: BatchingBolt

    def __init__(
        self, bolt: BatchingBolt, dialect: BatchDialect, conf: dict[str, Any], context: dict[str, Any]
    ) -> None:
        super().__init__(bolt, dialect, conf, context)
        self._groups: dict[Hashable, list[Tuple]] = {}
        self._due = 0.0
        """When the groups must be processed, if there are any."""
        self._ticks = 0

    def _takes_whole_batches(self) -> bool:
        return False

    def _on_batch(self, batch: Batch, suspect: bool) -> None:
        # A record that keeps failing goes alone, so that it takes no others with it.
        if suspect or self._time_to_alarm() == 0:
            self._process_all()
        for tup in batch:
            self._hold(tup)
        if suspect:
            self._process_all()

    def _hold(self, tup: Tuple) -> None:
        groups = self._groups
        if not groups:
            timeout = self.conf.get("topology.message.timeout.secs") or 30
            self._due = time.monotonic() + min(self._bolt.secs_between_batches, timeout / 2)
        try:
            key = self._bolt.group_key(tup)
            group = groups.setdefault(key, [])
        except Exception as error:
            self._raised(error, [tup.id, 1])
            self._close_lane()
            return
        group.append(tup)
        if len(group) >= self._bolt.batch_size:
            self._process(key, groups.pop(key))

    def _time_to_alarm(self) -> float | None:
        return max(0, self._due - time.monotonic()) if self._groups else None

    def _on_alarm(self) -> None:
        if self._time_to_alarm() == 0:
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
        self.process_together(id_runs(tups), self._bolt.process_batch, key, tups)
