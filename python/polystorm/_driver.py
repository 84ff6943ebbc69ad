"""What running a spout and running a bolt have in common."""

from __future__ import annotations

import contextlib
import threading
import time
import traceback
from collections.abc import Sequence
from typing import Any

from ._channel import HostGone
from ._dialects import BatchDialect
from ._report import Group, Report
from ._values import EmitError, freeze

HOLD_BACK = 0.01
"""About how long, in seconds, finished output waits for a slow call of user code."""

MAX_GATHERED = 4096
"""The most values, or groups, gathered by the general path before they are sent."""


class Lane:
    """The fast path for emits: plain values on the default stream.

    While ``arity`` matches, ``emit`` just extends ``values``, which needs no lock.
    Setting it to CLOSED sends every emit down the general path, and so makes it
    wait while the host is not reading.
    """

    CLOSED = -1
    __slots__ = ("arity", "values")

    def __init__(self) -> None:
        self.arity = Lane.CLOSED
        self.values: list[Any] = []


class Driver:
    """Calls a component's hooks as the host commands, and gathers what they produce."""

    def __init__(self, dialect: BatchDialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.dialect, self.conf, self.context = dialect, conf, context
        self.lane = Lane()
        self._arities = {name: len(fields) for name, fields in context["stream->outputfields"].items()}
        self._default_arity: int = self._arities.get("default") or Lane.CLOSED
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
            self._collect()
            report, self._report = self._report, Report()
            self._flushes += 1
            for name, (value, gauge) in self._metrics.items():
                self.dialect.measure(name, value, gauge)
            self._metrics.clear()
            self._said_ended = self._has_ended()
            self.dialect.send(report, self._done, self._said_ended)

    def report_exception(self, error: BaseException) -> str:
        """Send the host a traceback, and return a line that sums it up."""
        trace = error.__traceback__
        while trace and trace.tb_next and trace.tb_frame.f_globals.get("__package__") == __package__:
            trace = trace.tb_next
        self.dialect.channel.send({"command": "error", "msg": "".join(traceback.format_exception(None, error, trace))})
        first_line = str(error).partition("\n")[0]
        return f"{type(error).__name__}: {first_line:.300}".removesuffix(": ")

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

    def check(self, values: Sequence[Any], stream: str | None, task: int | None) -> tuple[Group, list[Any]]:
        """Check an emit. Return a group for its stream, with no tuples, and a copy of its values."""
        if not isinstance(values, (list, tuple)):
            raise EmitError(f"emit takes a list of values, not {type(values).__name__}: write emit([value])")
        return self.group(len(values), stream, task), freeze(values)

    def group(self, arity: int, stream: str | None, task: int | None) -> Group:
        """Return a group with no tuples, if the topology declares its stream."""
        name = "default" if stream is None else stream
        if self._arities.get(name) != arity:
            declared = self.context["stream->outputfields"]
            if name not in declared:
                known = ", ".join(declared) or "none"
                raise EmitError(f"stream {name!r} is not declared (this component has: {known}): add it to outputs")
            raise EmitError(
                f"stream {name!r} declares {len(declared[name])} values ({', '.join(declared[name])}), "
                f"but the emit has {arity}: change the emit or the outputs"
            )
        if task is not None and (type(task) is not int or not 0 < task < 1 << 31):
            raise EmitError(f"direct_task must be a task's number, not {task!r:.60}")
        return {"stream": name, "task": task, "arity": arity, "count": 0}

    def _gathered(self) -> None:
        """Send what the general path has gathered, unless the main thread soon will."""
        report = self._report
        if not self._working or len(report.values) > MAX_GATHERED or len(report.emits) > MAX_GATHERED:
            self.flush()

    def _emit_for_task_ids(self, group: Group, values: list[Any]) -> list[int]:
        with self._awaiting_reply:  # replies are matched by order alone
            with self._lock:
                self._collect()
                group.update(count=1, task_ids=group["task"] is None)
                self._report.emits.append(group)
                self._report.values += values
                self.flush()
            return self.dialect.channel.reply() if group["task"] is None else [group["task"]]

    def _flush_behind_slow_calls(self) -> None:
        """Send finished output, which also shows the host that a slow component is alive."""
        with contextlib.suppress(HostGone):
            while self._started_working.wait():
                self._started_working.clear()
                self._watch_main_thread()

    def _watch_main_thread(self) -> None:
        """Flush whenever the main thread has not for a while. Return once it has long been idle."""
        idle_rounds, flushes = 0, self._flushes
        while idle_rounds < 50:
            time.sleep(HOLD_BACK)
            idle_rounds = 0 if self._working or self._flushes != flushes else idle_rounds + 1
            if self._flushes == flushes:
                with self._lock:
                    report = self._report
                    if self._collect() or report.emits or report.acks:
                        self.lane.arity = Lane.CLOSED
                        self.flush()
            flushes = self._flushes
