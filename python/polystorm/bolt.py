"""Bolts: components that take tuples and may emit more."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from threading import get_ident
from typing import Any

from ._bolt_driver import BoltDriver
from ._component import Component, check_role
from ._dialects import Dialect
from ._tuples import Batch, Tuple, id_of, id_runs
from ._values import PLAIN, EmitError, freeze

__all__ = ["Bolt"]


class BoltBase(Component):
    """What every kind of bolt can do. Its methods may be called from any thread."""

    auto_anchor = True
    """Whether emits with no ``anchors`` are anchored to the input being processed."""
    auto_ack = True
    """Whether returning acks the input. Turn it off to finish tuples later."""
    auto_fail = True
    """Whether raising fails the input."""
    exit_on_exception = False
    """Whether raising ends the process instead, which the host then restarts."""

    _polystorm_driver: BoltDriver

    def process_tick(self, tup: Tuple) -> None:
        """Handle a tick. A bolt with ``tick`` gets one each period, and one when its input ends.

        What it emits is untracked unless given anchors. Raising ends the process.
        """

    def end_of_input(self) -> None:
        """Emit and ack whatever is still held: every source has ended or been stopped.

        It comes after the last tick, and again if replayed tuples arrive after it.
        Raising ends the process. Apache Storm never calls it.
        """

    def emit(
        self,
        tup: Sequence[Any],
        stream: str | None = None,
        anchors: Iterable[Tuple | int] | None = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Emit a list of values, or raise EmitError.

        Returns the tasks that were chosen if need_task_ids, which costs a round trip.
        """
        lane = self._polystorm_lane
        if (
            stream is None
            and direct_task is None
            and not need_task_ids
            and (type(tup) is list or type(tup) is tuple)
            and (
                len(tup) == lane.arity
                if anchors is None
                else type(anchors) is list
                and len(anchors) == 1
                and anchors[0] is lane.current
                and len(tup) == lane.anchored_arity
                and get_ident() == lane.thread
            )
        ):
            for value in tup:
                if type(value) not in PLAIN:
                    lane.values.extend(freeze(tup))
                    return None
            lane.values.extend(tup)
            return None
        return self._polystorm_driver.emit(tup, stream, anchors, direct_task, need_task_ids)

    def emit_columns(
        self,
        *columns: Iterable[Any],
        stream: str | None = None,
        anchors: Iterable[Tuple | int] | None = None,
        direct_task: int | None = None,
    ) -> None:
        """Emit many tuples at once, given a column of values for each field.

        ``emit_columns(words, counts)`` is a faster ``emit([word, count])`` for each pair.
        """
        route = self._polystorm_driver.route(len(columns), stream, direct_task)
        if any(isinstance(column, (str, bytes)) for column in columns):
            raise EmitError("emit_columns takes a list of values for each field; for one tuple, use emit")
        lists = [column if type(column) is list else list(column) for column in columns]
        if len(lengths := set(map(len, lists))) != 1:
            raise EmitError(f"emit_columns needs columns of one length, not {[len(column) for column in lists]}")
        count, values = lengths.pop(), lists[0]
        if len(lists) > 1:
            values = [None] * (count * len(lists))
            for i, column in enumerate(lists):
                values[i :: len(lists)] = column
        if not PLAIN.issuperset(map(type, values)):
            values = freeze(values)
        if count:
            self._polystorm_driver.emit_frozen(route, count, values, None if anchors is None else id_runs(anchors))

    def ack(self, tup: Tuple | int) -> None:
        """Finish an input. Emit what follows from it first."""
        lane = self._polystorm_lane
        if lane.takes_acks and isinstance(tup, Tuple):
            lane.acks.append(tup.id)
        else:
            self._polystorm_driver.ack(id_of(tup))

    def fail(self, tup: Tuple | int, reason: object = "failed by the bolt") -> None:
        """Fail an input, so that its spout can replay it."""
        self._polystorm_driver.fail(id_of(tup), f"{reason!s:.300}")

    @staticmethod
    def is_tick(tup: Tuple) -> bool:
        """Say whether a tuple is a tick. Those go only to ``process_tick``."""
        return tup.component == "__system" and tup.stream == "__tick"

    def _check_role(self) -> None:
        name = type(self).__name__
        check_role(self, True, self.context)
        if not self._overrides("process") and not self._overrides("process_batch"):
            raise TypeError(f"{name} must define process or process_batch")
        if self._overrides("process_tick") and not self.storm_conf.get("topology.tick.tuple.freq.secs"):
            self.log(f"{name}.process_tick is never called; give the bolt a period, such as `tick: 1s`", "info")


class Bolt(BoltBase):
    """A bolt. Override ``process``, or for the most speed ``process_batch``."""

    def process(self, tup: Tuple) -> None:
        """Handle one tuple. Returning acks it; raising fails it.

        It may arrive again after a crash or timeout, so make side effects repeatable.
        A call that emits nothing for the subprocess timeout is taken to hang.
        """
        raise NotImplementedError(f"{type(self).__name__} must define process or process_batch")

    def process_batch(self, batch: Batch) -> None:
        """Handle the tuples that were waiting, in place of ``process``.

        Emits are anchored to all of them. Returning acks them and raising fails
        them, except for those already acked or failed by hand.
        """
        for tup in batch:
            self.process(tup)

    def _check_role(self) -> None:
        super()._check_role()
        if self._overrides("process") and self._overrides("process_batch"):
            names = getattr(getattr(self.process_batch, "__code__", None), "co_names", ())
            if "process" not in names and "process_batch" not in names:  # it may call process, or super()
                self.log(f"{type(self).__name__}.process_batch is called in place of process; remove one", "warn")

    def _make_driver(self, dialect: Dialect) -> BoltDriver:
        return _EagerDriver(self, dialect, self.storm_conf, self.context)


class _EagerDriver(BoltDriver):
    """Processes tuples as they arrive."""

    _bolt: Bolt

    def _takes_whole_batches(self) -> bool:
        return type(self._bolt).process_batch is not Bolt.process_batch

    def _on_batch(self, batch: Batch, suspect: bool) -> None:
        if self._takes_whole_batches():
            self.process_together(id_runs(batch), self._bolt.process_batch, batch)
        else:
            self.process_each(batch, self._bolt.process, self._bolt.auto_ack)


def __getattr__(name: str) -> Any:
    """Offer the batching bolts here too, where pystorm has them."""
    if name not in ("BatchingBolt", "TicklessBatchingBolt"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import batching

    return getattr(batching, name)
