"""Runs a spout."""

from __future__ import annotations

import itertools
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._dialects import BatchDialect
from ._driver import Driver, Lane
from ._report import Group, each_id

if TYPE_CHECKING:
    from .spout import Spout

BURST = 0.002
"""The longest, in seconds, that quick calls of next_tuple go on before their tuples are sent."""
SLOW_CALL = 0.0002
"""A call that takes longer may have waited for its data, and the next may wait too."""
FIRST_PAUSE = 0.00005
"""The pause after a call that emits nothing. It doubles up to Storm's idle wait."""


class SpoutDriver(Driver):
    """Asks a spout for tuples while the host's credit lasts.

    The lane holds each tuple's id, and then its values. Ids stay in this process:
    the host knows tracked tuples by number.
    """

    def __init__(self, spout: Spout, dialect: BatchDialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        super().__init__(dialect, conf, context)
        self._spout = spout
        self._pending: dict[int, Any] = {}
        self._tracked = 0
        self._emitted = self._limit = 0
        self._active = self._finished = False
        self._longest_pause = (conf.get("topology.spout.wait.progressive.level3.sleep.millis") or 1) / 1000

    def serve(self) -> None:
        self.dialect.ready(whole_batches=False)
        pause = FIRST_PAUSE
        while True:
            timeout = None
            if self._active and self._emitted < self._limit and not self._has_ended():
                if self._produce():
                    timeout, pause = 0.0, FIRST_PAUSE
                else:
                    timeout, pause = pause, min(2 * pause, self._longest_pause)
            self._rest()
            while command := self.dialect.receive(timeout):
                if command["command"] == "shutdown":
                    return
                self._obey(command)
                self._rest()
                timeout = 0

    def _rest(self) -> None:
        """Leave user code, and send any news."""
        self._working, self.lane.arity = False, Lane.CLOSED
        with self._lock:
            if self._collect() or self._report.emits or self._has_ended() != self._said_ended:
                self.flush()

    def _obey(self, command: dict[str, Any]) -> None:
        kind = command["command"]
        self.start_working()
        if kind == "next" and self.dialect.lock_step:
            self._limit = self._emitted + 1
            if not self._has_ended():
                self._produce()
            self._limit = 0
        elif kind == "next":
            self._limit = command["limit"]
        elif kind == "ack":
            self._on_acks(list(map(self._pending.pop, each_id(command["ids"]))))
        elif kind == "fail":
            self._on_fails(list(map(self._pending.pop, each_id(command["ids"]))), command["reason"])
        elif kind == "activate":
            self._active = True
            self._spout.activate()
        elif kind == "deactivate":
            self._active = False
            self._spout.deactivate()
        with self._lock:
            self._done += 1
        if kind == "ping" or self.dialect.lock_step:
            self.flush()

    def _produce(self) -> bool:
        """Call next_tuple for a while. Say whether its last call emitted."""
        values, clock = self.lane.values, time.perf_counter
        width = self._default_arity + 1 or 1
        self.start_working()
        self.lane.arity = self._default_arity
        emitted, now = self._emitted, clock()
        deadline = now + BURST
        while True:
            before, started = emitted, now
            self._next_tuple()
            emitted, now = self._emitted + len(values) // width, clock()
            if emitted == before or emitted >= self._limit or now > deadline or now - started > SLOW_CALL:
                return emitted != before

    def _next_tuple(self) -> None:
        if not self._finished:
            self._spout.next_tuple()

    def _on_acks(self, ids: list[Any]) -> None:
        ack = self._spout.ack
        for tup_id in ids:
            ack(tup_id)

    def _on_fails(self, ids: list[Any], reason: str) -> None:
        for tup_id in ids:
            self._spout.fail(tup_id)

    def _has_ended(self) -> bool:
        return self._finished

    def finish(self) -> None:
        """Call next_tuple no more."""
        with self._lock:
            self._finished = True
            self.flush()

    def _collect(self) -> bool:
        values = self.lane.values[:]
        if not values:
            return False
        del self.lane.values[: len(values)]
        arity = self._default_arity
        ids = values[:: arity + 1]
        del values[:: arity + 1]
        self._report.values += values
        for _, run in itertools.groupby(ids, type):
            self._add({"arity": arity}, list(run))
        return True

    def _add(self, group: Group, ids: list[Any]) -> None:
        """Add a group with a tuple for each id. Either all the ids are None, or none is."""
        self._number(group, ids)
        self._report.emits.append(group)

    def _number(self, group: Group, ids: list[Any]) -> None:
        group["count"] = len(ids)
        self._emitted += len(ids)
        if ids[0] is not None:
            group["first_id"] = self._tracked
            self._pending.update(enumerate(ids, self._tracked))
            self._tracked += len(ids)

    def emit(
        self, values: Sequence[Any], tup_id: Any, stream: str | None, task: int | None, need_task_ids: bool
    ) -> list[int] | None:
        """Emit one tuple by the general path."""
        group, frozen = self.check(values, stream, task)
        if need_task_ids:
            with self._lock:
                self._number(group, [tup_id])
            return self._emit_for_task_ids(group, frozen)
        self.emit_frozen(group, frozen, tup_id)
        return None

    def emit_frozen(self, group: Group, values: list[Any], tup_id: Any) -> None:
        """Emit one tuple that has been checked."""
        with self._lock:
            self._collect()
            self._add(group, [tup_id])
            self._report.values += values
            self._gathered()
            if self._working and threading.get_ident() == self._thread:
                self.lane.arity = self._default_arity
