"""A spout that replays what fails."""

from __future__ import annotations

import heapq
import itertools
import time
from collections.abc import Sequence
from typing import Any

from ._dialects import Dialect
from ._spout_driver import SpoutDriver
from ._values import copy_of, thaw
from .spout import Spout

__all__ = ["ReliableSpout"]

FIRST_BACKOFF = 0.1
MAX_BACKOFF = 30.0
SUSPECT_AFTER = 2
"""After this many failures a tuple travels alone, so that it takes no others with it."""
HOPELESS_AFTER = 5
"""A finished spout ends the run once all its tuples have failed this often."""
MAX_FAILING = 1 << 16
"""No new tuples are asked for while this many are being replayed."""


class ReliableSpout(Spout):
    """Tracks every tuple, and replays it with back-off until it is acked.

    ``ack`` and ``fail`` only inform; replaying goes on whether or not they are
    overridden. Tuples are kept in memory, so a crash of the spout forgets them.
    """

    max_fails: int | None = None
    """If set, a tuple is replayed this many times and then goes to ``give_up``."""

    def give_up(self, tup_id: Any, values: list[Any], reason: str) -> None:
        """Dispose of a tuple that is out of replays. By default it is logged."""
        self.log(f"giving up on {values!r:.200}, which failed in {reason}", "error")

    def emit(
        self,
        tup: Sequence[Any],
        tup_id: Any = None,
        stream: str | None = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Like ``Spout.emit``, but the tuple is tracked even without a tup_id."""
        values = copy_of(tup)
        record = _Record(tup_id, values, stream, direct_task)
        return Spout.emit(self, values, record, stream, direct_task, need_task_ids)

    def _make_driver(self, dialect: Dialect) -> SpoutDriver:
        return _ReplayingDriver(self, dialect, self.storm_conf, self.context)


class _Record:
    __slots__ = ("failures", "stream", "task", "tup_id", "values")

    def __init__(self, tup_id: Any, values: list[Any], stream: str | None, task: int | None) -> None:
        self.tup_id, self.values, self.stream, self.task = tup_id, values, stream, task
        self.failures = 0


class _ReplayingDriver(SpoutDriver):
    _spout: ReliableSpout

    def __init__(self, spout: ReliableSpout, dialect: Dialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        super().__init__(spout, dialect, conf, context)
        self._waiting: list[tuple[float, int, _Record]] = []
        """A heap of records by when they are due."""
        self._order = itertools.count()
        self._failing: dict[_Record, str] = {}
        """The last reason of each unfinished record that has failed."""
        self._hopeless = 0
        self._aborted = False

    def serve(self) -> None:
        super().serve()
        if self._waiting and not self._aborted:
            self._spout.log(f"stopping with {len(self._waiting)} failed tuples not yet replayed", "warn")

    def _next_tuple(self) -> None:
        if self._waiting and self._waiting[0][0] <= time.monotonic():
            record = heapq.heappop(self._waiting)[2]
            route = self.route(len(record.values), record.stream, record.task)
            if record.failures >= SUSPECT_AFTER:
                route = {**route, "suspect": True}
            self.emit_frozen(route, record.values, record)
        elif self._finished:
            self._abort_if_hopeless()
        elif len(self._failing) < MAX_FAILING:
            self._spout.next_tuple()

    def _has_more(self) -> bool:
        return not self._finished or bool(self._waiting)

    def _on_acks(self, ids: list[_Record]) -> None:
        if self._failing:
            for record in ids:
                if record.failures:
                    self._forget(record)
        super()._on_acks([record.tup_id for record in ids])

    def _on_fails(self, ids: list[_Record], reason: str) -> None:
        max_fails = self._spout.max_fails
        for record in ids:
            record.failures += 1
            self._failing[record] = reason
            self._hopeless += record.failures == HOPELESS_AFTER
            self._call(self._spout.fail, record.tup_id)
            if max_fails is not None and record.failures > max_fails:
                self._forget(record)
                self.measure("given_up", 1, gauge=False)
                self._call(self._spout.give_up, record.tup_id, thaw(record.values), reason)
            else:
                backoff = min(FIRST_BACKOFF * 2 ** min(record.failures - 1, 16), MAX_BACKOFF)
                heapq.heappush(self._waiting, (time.monotonic() + backoff, next(self._order), record))

    def _forget(self, record: _Record) -> None:
        del self._failing[record]
        self._hopeless -= record.failures >= HOPELESS_AFTER

    def _abort_if_hopeless(self) -> None:
        unfinished = len(self._pending) + len(self._waiting)
        if self._aborted or self._spout.max_fails is not None or not 0 < unfinished == self._hopeless:
            return
        self._aborted = True
        record, reason = next(iter(self._failing.items()))
        self.dialect.abort(
            f"every remaining tuple ({unfinished}) has failed {HOPELESS_AFTER} times, "
            f"such as {thaw(record.values)!r:.200} in {reason}; "
            "fix the cause, or set max_fails to give up on them"
        )
