"""Runs a spout."""

from __future__ import annotations

import itertools
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ._dialects import Dialect
from ._driver import MAX_GATHERED, Driver, Lane
from ._report import Route, each_id
from ._values import copy_of

if TYPE_CHECKING:
    from .spout import Spout

BURST = 0.002
"""The longest, in seconds, that quick calls of next_tuple go on before their tuples are sent."""
SLOW_CALL = 0.0002
"""A call that takes longer may have waited for its data, and the next may wait too."""
FIRST_PAUSE = 0.00005
"""The pause after a call that emits nothing. Each next one is longer, up to Storm's idle wait."""
PAUSE_GROWTH = 1.1
"""At this rate a tuple waits for about a twentieth of the time that the spout has been idle."""


class SpoutDriver(Driver):
    """Asks a spout for tuples while the host's credit lasts.

    The lane holds each tuple's id, and then its values. Ids stay in this process:
    the host knows tracked tuples by number.
    """

    def __init__(self, spout: Spout, dialect: Dialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        super().__init__(dialect, conf, context)
        self._spout = spout
        self._pending: dict[int, Any] = {}
        """The user's id for each number that awaits its outcome."""
        self._tracked = 0
        self._emitted = self._limit = 0
        self._active = self._finished = False
        self._lane_route = {"arity": self._default_arity}
        self._longest_pause = (conf.get("topology.spout.wait.progressive.level3.sleep.millis") or 1) / 1000

    def serve(self) -> None:
        self.dialect.ready(whole_batches=False)
        pause = FIRST_PAUSE
        while True:
            timeout = None
            if self._active and self._emitted < self._limit and self._has_more():
                if self._produce():
                    timeout, pause = 0.0, FIRST_PAUSE
                else:
                    timeout, pause = pause, min(PAUSE_GROWTH * pause, self._longest_pause)
            self._rest(report=False)
            while command := self.dialect.receive(timeout):
                if command["command"] == "shutdown":
                    return
                self._obey(command)
                self._rest(report=command["command"] == "ping" or self.dialect.lock_step)
                timeout = 0

    def _rest(self, report: bool) -> None:
        """Leave user code. Send a frame if there is news, or if the host wants a report."""
        self._working, self.lane.arity = False, Lane.CLOSED
        with self._lock:
            if report or self._collect() or self._report.emits or self._has_ended() != self._said_ended:
                self.flush()

    def _obey(self, command: dict[str, Any]) -> None:
        kind = command["command"]
        self.start_working()
        if kind == "next" and self.dialect.lock_step:
            self._limit = self._emitted + 1
            if self._has_more():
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
            self._call(self._spout.activate)
        elif kind == "deactivate":
            self._active = False
            self._call(self._spout.deactivate)
        with self._lock:
            self._done += 1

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
            try:
                self._next_tuple()
            except Exception as error:
                self._raised(error)
            emitted, now = self._emitted + len(values) // width, clock()
            if emitted == before or emitted >= self._limit or now > deadline or now - started > SLOW_CALL:
                return emitted != before

    def _next_tuple(self) -> None:
        if not self._finished:
            self._spout.next_tuple()

    def _on_acks(self, ids: list[Any]) -> None:
        ack = self._spout.ack
        for tup_id in ids:
            try:
                ack(tup_id)
            except Exception as error:
                self._raised(error)

    def _on_fails(self, ids: list[Any], reason: str) -> None:
        for tup_id in ids:
            self._call(self._spout.fail, tup_id)

    def _call(self, hook: Callable[..., None], *arguments: Any) -> None:
        try:
            hook(*arguments)
        except Exception as error:
            self._raised(error)

    def _raised(self, error: Exception) -> None:
        if isinstance(error, StopIteration):
            self._spout.log("if StopIteration means that the input has ended, catch it and call finish()", "warn")
        if self._spout.exit_on_exception:
            raise error
        self.report_exception(error)

    def _has_more(self) -> bool:
        return not self._finished

    def _has_ended(self) -> bool:
        # A call in progress may yet emit, and the host would not wait for it.
        return not self._working and not self._has_more()

    def finish(self) -> None:
        """Call next_tuple no more."""
        with self._lock:
            self._finished = True
            if not self._working:
                self.flush()

    def _collect(self) -> bool:
        if not self.lane.values:
            return False
        values = self.lane.values[:]
        del self.lane.values[: len(values)]
        arity, start = self._default_arity, 0
        ids = values[:: arity + 1]
        del values[:: arity + 1]
        for _, alike in itertools.groupby(ids, type):
            run = list(alike)
            end = start + len(run) * arity
            self._report.add_numbered(self._lane_route, len(run), values[start:end], self._number(run))
            start = end
        return True

    def _number(self, ids: list[Any]) -> int | None:
        """Count emitted tuples, and return the number of the first. Either all the ids are None, or none is."""
        self._emitted += len(ids)
        if ids[0] is None:
            return None
        first = self._tracked
        self._pending.update(enumerate(ids, first))
        self._tracked += len(ids)
        return first

    def emit(
        self, values: Sequence[Any], tup_id: Any, stream: str | None, task: int | None, need_task_ids: bool
    ) -> list[int] | None:
        """Emit one tuple by the general path."""
        values = copy_of(values)
        return self.emit_routed(self.route(len(values), stream, task), values, tup_id, need_task_ids)

    def emit_routed(self, route: Route, values: list[Any], tup_id: Any, need_task_ids: bool) -> list[int] | None:
        """Emit one tuple that has been checked, and return its tasks if they are needed."""
        if need_task_ids and "task" not in route:
            return self._ask_for_task_ids(route, values, lambda: {"first_id": self._number([tup_id])})
        self.emit_frozen(route, values, tup_id)
        return [route["task"]] if need_task_ids else None

    def emit_frozen(self, route: Route, values: list[Any], tup_id: Any) -> None:
        """Emit one tuple that has been checked."""
        with self._lock:
            self._collect()
            self._report.add_numbered(route, 1, values, self._number([tup_id]))
            if not self._working or len(self._report.values) > MAX_GATHERED:
                self.flush()
            elif self.lane.arity != self._default_arity and threading.get_ident() == self._thread:
                self.lane.arity = self._default_arity
