"""What running a spout and running a bolt have in common."""

from __future__ import annotations

import contextlib
import os
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from ._channel import HostGone
from ._dialects import Dialect
from ._report import Group, Report, Route
from ._values import EmitError

HOLD_BACK = 0.01
"""About how long, in seconds, finished output waits for a slow call of user code."""

IDLE_ROUNDS = 50
"""After this many times HOLD_BACK with no work, the flusher thread sleeps until there is some."""

MAX_GATHERED = 4096
"""The most values gathered by the general path before they are sent."""


class Lane:
    """The fast path for emits: plain values on the default stream.

    While ``arity`` matches, ``emit`` just extends ``values``, which needs no lock.
    Every flush sets it to CLOSED. That sends the next emit down the general path,
    where it waits while the host is not reading. Only the main thread opens the
    lane, and only for as long as it is in user code.

    A bolt's lane also serves emits that name ``current`` as their one anchor, while
    ``anchored_arity`` matches. Those must come from ``thread``: for any other, the
    current input may change at any moment.
    """

    CLOSED = -1
    __slots__ = ("acks", "anchored_arity", "arity", "current", "takes_acks", "thread", "values")

    def __init__(self) -> None:
        self.arity = self.anchored_arity = Lane.CLOSED
        self.values: list[Any] = []
        self.current: Any = None
        """The input being processed, if they are being processed one by one."""
        self.thread = 0
        self.takes_acks = False
        self.acks: list[int] = []
        """Inputs acked by hand. Any thread may append to it while ``takes_acks``."""

    def close(self) -> None:
        """Send emits down the general path."""
        self.arity = self.anchored_arity = Lane.CLOSED


def summary_of(error: BaseException) -> str:
    """Return one line on an exception."""
    first_line = ""
    with contextlib.suppress(Exception):  # __str__ is user code too
        first_line = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {first_line:.300}".removesuffix(": ")


class Driver:
    """Calls a component's hooks as the host commands, and gathers what they produce."""

    def __init__(self, dialect: Dialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.dialect, self.conf, self.context = dialect, conf, context
        self.lane = Lane()
        self._streams: dict[str, list[str]] = context["stream->outputfields"]
        self._routes: dict[tuple[str | None, int | None], Route] = {}
        self._default_arity = len(self._streams.get("default", ())) or Lane.CLOSED
        self._thread = threading.get_ident()

        self._lock = threading.RLock()
        """Guards the fields below. It is held while writing, so frames keep their order."""
        self._report = Report()
        self._metrics: dict[str, tuple[float, bool]] = {}
        self._done = 0
        self._flushes = 0
        self._said_ended = False

        self._working = False
        """True while the main thread is in user code, and will flush when it returns."""
        self._started_working = threading.Event()
        self._awaiting_reply = threading.Lock()
        threading.Thread(target=self._flush_behind_slow_calls, name="polystorm-flush", daemon=True).start()

    def serve(self) -> None:
        """Obey the host until it says to shut down."""
        raise NotImplementedError

    def _collect(self) -> bool:
        """Move the lane's content to the report, under the lock. Say if there was progress."""
        raise NotImplementedError

    def _has_ended(self) -> bool:
        return False

    def flush(self) -> None:
        """Send everything gathered."""
        with self._lock:
            self.lane.close()
            try:
                self._send()
            except HostGone:
                raise
            except BaseException:
                # Emits may be lost or half written. To carry on could ack their inputs.
                traceback.print_exc()
                os._exit(1)

    def _send(self) -> None:
        self._collect()
        report, self._report = self._report, Report()
        self._flushes += 1
        while self._metrics:
            name, (value, gauge) = self._metrics.popitem()
            self.dialect.measure(name, value, gauge)
        self._said_ended = self._has_ended()
        self.dialect.send(report, self._done, self._said_ended)

    def report_exception(self, error: BaseException) -> str:
        """Send the host a traceback, and return a line that sums it up."""
        trace = error.__traceback__
        while trace and trace.tb_next and trace.tb_frame.f_globals.get("__package__") == __package__:
            trace = trace.tb_next
        self.dialect.error("".join(traceback.format_exception(None, error, trace)))
        return summary_of(error)

    def measure(self, name: str, value: float, gauge: bool) -> None:
        """Add to a metric, or set it. The host hears with the next frame."""
        name, value = str(name), float(value)
        with self._lock:
            if not gauge and name in self._metrics:
                earlier, gauge = self._metrics[name]
                value += earlier
            self._metrics[name] = value, gauge

    def start_working(self) -> None:
        """Note that user code is about to run on the main thread."""
        self._working = True
        if not self._started_working.is_set():
            self._started_working.set()

    def stop_working(self) -> None:
        """Send what is gathered. From now on, what other threads emit is sent at once."""
        self._working = False
        self.flush()

    def route(self, arity: int, stream: str | None, task: int | None) -> Route:
        """Return the route of an emit, or raise if the topology has no such thing."""
        route = self._routes.get((stream, task))
        if route is None:
            route = self._routes[stream, task] = self._new_route("default" if stream is None else stream, task)
        if route["arity"] != arity:
            fields = self._streams[route["stream"]]
            raise EmitError(
                f"stream {route['stream']!r} declares {len(fields)} values ({', '.join(fields)}), "
                f"but the emit has {arity}: change the emit or the outputs"
            )
        return route

    def _new_route(self, stream: str, task: int | None) -> Route:
        if stream not in self._streams:
            known = ", ".join(self._streams) or "none"
            raise EmitError(f"stream {stream!r} is not declared (this component has: {known}): add it to outputs")
        route = {"stream": stream, "arity": len(self._streams[stream])}
        if task is None:
            return route
        if type(task) is not int or str(task) not in self.context["task->component"]:
            raise EmitError(f"direct_task must be the number of a task, not {task!r:.60}")
        return {**route, "task": task}

    def _ask_for_task_ids(self, route: Route, values: list[Any], tracking: Callable[[], Group]) -> list[int]:
        """Send one tuple and wait to hear where it went. Its anchors or id are taken under the lock."""
        with self._awaiting_reply:  # replies are matched by order alone
            with self._lock:
                self._collect()
                self._report.add_group({**route, **tracking(), "count": 1, "task_ids": True}, values)
                self.flush()
            return self.dialect.channel.reply()

    def tasks_of(self, number: int) -> list[int]:
        """Ask where an earlier tuple went, counting this process's emits from 0."""
        with self._awaiting_reply:
            self.flush()
            self.dialect.channel.send({"command": "tasks", "tuple": number})
            return self.dialect.channel.reply()

    def _flush_behind_slow_calls(self) -> None:
        """Send finished output, which also shows the host that a slow component is alive."""
        with contextlib.suppress(HostGone):
            while self._started_working.wait():
                self._started_working.clear()
                self._watch_main_thread()

    def _watch_main_thread(self) -> None:
        """Flush whenever the main thread has not for a while. Return once it has long been idle."""
        idle_rounds, flushes = 0, self._flushes
        while idle_rounds < IDLE_ROUNDS:
            time.sleep(HOLD_BACK)
            idle_rounds = 0 if self._working or self._flushes != flushes else idle_rounds + 1
            if self._flushes == flushes:
                with self._lock:
                    report = self._report
                    if self._collect() or report.emits or report.acks or self._metrics:
                        self.flush()
            flushes = self._flushes
