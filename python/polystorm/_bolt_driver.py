"""Runs a bolt."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ._dialects import Dialect
from ._driver import MAX_GATHERED, Driver, Lane
from ._report import Group, Route, Runs, add_run, each_id
from ._tuples import TICK_ID, Batch, Origin, Tuple, id_runs
from ._values import copy_of

if TYPE_CHECKING:
    from .bolt import BoltBase


class BoltDriver(Driver):
    """Gathers a bolt's emits and verdicts.

    While a frame's tuples are processed one by one, the main thread appends the
    lane's length to ``marks`` after each. That one number acks the input, says
    which values are anchored to it, and shows progress. Any thread may read the
    lane and the marks under the lock, but only the main thread shortens them.
    """

    def __init__(self, bolt: BoltBase, dialect: Dialect, conf: dict[str, Any], context: dict[str, Any]) -> None:
        super().__init__(dialect, conf, context)
        self._bolt = bolt
        self._origins: dict[tuple[int, str], Origin] = {}
        self._ticker = Origin("__system", "__tick", -1, ["rate_secs"])
        self._marks: list[int] = []
        self._values_collected = self._marks_collected = 0
        self._inputs = range(0)
        """The inputs that marks stand for."""
        self._marks_ack = False
        self._marks_anchor = False
        """Whether the lane's values are anchored to those inputs."""
        self.lane_route = self.route(self._default_arity, None, None) if self._default_arity > 0 else None
        """The route of the emits that the lane can take."""
        self._anchors: Runs = []
        """What emits are anchored to, outside such a loop."""
        self._judged: set[int] = set()
        """The inputs acked or failed by hand during the current call or frame."""

    def serve(self) -> None:
        self.dialect.ready(self._takes_whole_batches())
        while True:
            self.stop_working()
            # What is left comes from initialize, or from a thread that was too late for the last call.
            if self.lane.values or self.lane.acks:
                self._close_lane()
            if (command := self._next_command()) is None:
                self.start_working()
                self._on_alarm()
            elif command["command"] == "shutdown":
                return
            else:
                self._obey(command)
                with self._lock:
                    self._done += 1

    def _next_command(self) -> dict[str, Any] | None:
        """Wait for a command. Return None if the alarm comes first."""
        while (timeout := self._time_to_alarm()) != 0:
            if command := self.dialect.receive(timeout):
                return command
        return None

    def _obey(self, command: dict[str, Any]) -> None:
        kind = command["command"]
        if kind != "ping":
            self.start_working()
        if kind == "tuples":
            self._on_tuples(command)
        elif kind == "tick":
            self._on_tick()
        elif kind == "end":
            self._on_end()

    def _on_tuples(self, command: dict[str, Any]) -> None:
        origin, first, count, values = self._origin(command), command["first"], command["count"], command["values"]
        if len(values) == count * len(origin.fields):
            self._on_batch(Batch(origin, first, count, values), command.get("suspect", False))
        else:  # only Storm delivers such a tuple
            reason = f"{command['comp']} declares {len(origin.fields)} values, but emitted {len(values)}"
            self.dialect.error(reason)
            self.fail(first, reason)

    def _origin(self, command: dict[str, Any]) -> Origin:
        key = command["task"], command["stream"]
        if key not in self._origins:
            fields = self.context["source->stream->fields"][command["comp"]][command["stream"]]
            self._origins[key] = Origin(command["comp"], command["stream"], command["task"], fields)
        return self._origins[key]

    def _takes_whole_batches(self) -> bool:
        raise NotImplementedError

    def _on_batch(self, batch: Batch, suspect: bool) -> None:
        raise NotImplementedError

    def _time_to_alarm(self) -> float | None:
        return None

    def _on_alarm(self) -> None:
        pass

    def _on_tick(self) -> None:
        period = self.conf.get("topology.tick.tuple.freq.secs")
        self._call_without_input(self._bolt.process_tick, Batch(self._ticker, TICK_ID, 1, [period])[0])

    def _on_end(self) -> None:
        self._call_without_input(self._bolt.end_of_input)

    def _call_without_input(self, hook: Callable[..., None], *arguments: Any) -> None:
        """Call a hook that no tuple can be failed for, so an exception ends the process."""
        self.lane.arity = self._default_arity
        try:
            hook(*arguments)
        finally:
            self._close_lane()

    def process_each(self, batch: Batch, process: Callable[[Tuple], None], ack: bool) -> None:
        """Call process with each tuple. If ack, returning acks it."""
        lane, marks, values = self.lane, self._marks, self.lane.values
        tup: Tuple
        with self._marking(batch._ids, ack, self._anchors_by_default()):
            for tup, tup.id, tup.values in batch._parts():
                lane.current = tup
                try:
                    process(tup)
                except Exception as error:
                    self._raised(error, [self._inputs[len(marks)], 1])
                marks.append(len(values))

    @contextlib.contextmanager
    def _marking(self, inputs: range, ack: bool, anchored: bool) -> Iterator[None]:
        """Open the lane for a loop that makes a mark after each of inputs."""
        with self._lock:
            self._inputs, self._marks_ack = inputs, ack
            # Where marks ack, one could be collected ahead of the ack by hand that it must give way to.
            self.lane.takes_acks, self.lane.thread = not ack, self._thread
            self._open_lane(anchored)
        try:
            yield
        finally:
            self._close_lane()

    def _anchors_by_default(self) -> bool:
        return self._bolt.auto_anchor

    def _open_lane(self, anchored: bool) -> None:
        """Open the lane, whose values must have been collected, to anchored emits or to unanchored ones."""
        lane, arity = self.lane, self._default_arity
        self._marks_anchor = anchored
        lane.anchored_arity = arity if anchored and self._inputs else Lane.CLOSED
        lane.arity = arity if anchored == self._anchors_by_default() else Lane.CLOSED

    def process_together(self, inputs: Runs, process: Callable[..., None], *arguments: Any) -> None:
        """Make one call that stands for all of inputs."""
        with self._lock:
            self._collect()
            self._anchors = inputs if self._bolt.auto_anchor else []
        self.lane.arity = self._default_arity
        try:
            process(*arguments)
            if self._bolt.auto_ack:
                with self._lock:
                    self._add_unjudged(self._report.acks, inputs)
        except Exception as error:
            self._raised(error, inputs)
        finally:
            self._close_lane()

    def _raised(self, error: Exception, inputs: Runs) -> None:
        if self._bolt.exit_on_exception:
            raise error
        reason = self.report_exception(error)
        with self._lock:
            self._collect()
            unjudged: Runs = []
            self._add_unjudged(unjudged, inputs)
            self._judged.update(each_id(unjudged))
            if self._bolt.auto_fail:
                self._send_fails(unjudged, reason)

    def _close_lane(self) -> None:
        self.lane.close()
        self.lane.current, self.lane.takes_acks = None, False
        with self._lock:
            self._collect()
            self._trim_lane()
            self._marks.clear()
            self._judged.clear()
            self._inputs, self._anchors, self._marks_collected = range(0), [], 0

    def _trim_lane(self) -> None:
        del self.lane.values[: self._values_collected]
        self._values_collected = 0

    def _collect(self) -> bool:
        # The main thread may run between these reads. In this order, no ack is ahead of its
        # input's values, and those past the last mark are sure to come from the input after it.
        acked = bool(self.lane.acks) and self._collect_acks()
        start, end = self._values_collected, len(self.lane.values)
        marks = self._marks[self._marks_collected :]
        first = self._inputs.start + self._marks_collected
        if marks:
            end = max(end, marks[-1])
            self._marks_collected += len(marks)
            if self._marks_ack:
                self._add_unjudged(self._report.acks, [first, len(marks)])
        if end > start:
            arity = self._default_arity
            group: Group = {"arity": arity, "count": (end - start) // arity}
            if self._anchors:
                group["anchors"] = self._anchors
            elif self._inputs and self._marks_anchor:
                ends = marks[:] if (start, arity) == (0, 1) else [(mark - start) // arity for mark in marks]
                if ends and ends[0] < 0:  # another thread emitted while the mark was being made
                    ends[0] = 0
                if first + len(marks) in self._inputs:
                    ends.append(group["count"])
                group["from"], group["ends"] = first, ends
            self._report.add_group(group, self.lane.values[start:end])
            self._values_collected = end
        return acked or bool(marks) or end > start

    def _collect_acks(self) -> bool:
        ids = self.lane.acks[:]
        del self.lane.acks[: len(ids)]
        self._judged.update(ids)
        if ids[0] > TICK_ID and ids == [*range(ids[0], ids[0] + len(ids))]:
            add_run(self._report.acks, ids[0], len(ids))
        else:
            for id_ in ids:
                if id_ > TICK_ID:
                    add_run(self._report.acks, id_, 1)
        return True

    def _add_unjudged(self, runs: Runs, inputs: Runs) -> None:
        if self._judged:
            for id_ in each_id(inputs):
                if id_ not in self._judged:
                    add_run(runs, id_, 1)
        else:
            for i in range(0, len(inputs), 2):
                add_run(runs, inputs[i], inputs[i + 1])

    def emit(
        self,
        values: Sequence[Any],
        stream: str | None,
        anchors: Iterable[Tuple | int] | None,
        task: int | None,
        need_task_ids: bool,
    ) -> list[int] | None:
        """Emit one tuple by the general path."""
        values = copy_of(values)
        route = self.route(len(values), stream, task)
        return self.emit_routed(route, values, None if anchors is None else id_runs(anchors), need_task_ids)

    def emit_routed(self, route: Route, values: list[Any], runs: Runs | None, need_task_ids: bool) -> list[int] | None:
        """Emit one tuple that has been checked, and return its tasks if they are needed."""
        if need_task_ids and "task" not in route:
            return self._ask_for_task_ids(route, values, lambda: {"anchors": self._anchors_or_current(runs)})
        self.emit_frozen(route, 1, values, runs)
        return [route["task"]] if need_task_ids else None

    def emit_frozen(self, route: Route, count: int, values: list[Any], anchors: Runs | None) -> None:
        """Emit count tuples that have been checked. With anchors of None they get the current ones."""
        lane = self.lane
        with self._lock:
            if len(lane.values) > self._values_collected:
                self._collect()
            self._report.add_anchored(route, count, values, self._anchors_or_current(anchors))
            if not self._working or len(self._report.values) > MAX_GATHERED:
                self.flush()
            elif route is self.lane_route and threading.get_ident() == self._thread:
                self._reopen_lane(anchors)

    def _reopen_lane(self, anchors: Runs | None) -> None:
        """Let the lane take the next emit, if it is like this one."""
        lane = self.lane
        anchored = self._anchors_by_default() or (
            lane.current is not None and anchors == [self._inputs.start + len(self._marks), 1]
        )
        if anchored != self._marks_anchor or lane.arity == lane.anchored_arity == Lane.CLOSED:
            self._collect()
            self._trim_lane()
            self._open_lane(anchored)

    def _anchors_or_current(self, anchors: Runs | None) -> Runs:
        """Call it under the lock, or the current input may be acked ahead of the emit."""
        if anchors is not None:
            return anchors
        current = self._inputs.start + len(self._marks)
        return [current, 1] if current < self._inputs.stop and self._bolt.auto_anchor else self._anchors

    def ack(self, id_: int) -> None:
        """Ack one input."""
        if id_ > TICK_ID:
            with self._lock:
                add_run(self._report.acks, id_, 1)
                if self._working:
                    self._judged.add(id_)
                else:
                    self.flush()

    def withhold_ack(self, id_: int) -> None:
        """Keep the current input's mark from acking it."""
        with self._lock:
            self._judged.add(id_)

    def fail(self, id_: int, reason: str) -> None:
        """Fail one input."""
        if id_ > TICK_ID:
            with self._lock:
                if self._working:
                    self._judged.add(id_)
                self._send_fails([id_, 1], reason)

    def _send_fails(self, runs: Runs, reason: str) -> None:
        """Send at once: a frame has one reason, and would put a later ack first."""
        self._report.fails, self._report.reason = runs, reason
        self.flush()
