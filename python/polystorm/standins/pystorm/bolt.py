"""Bolts."""

from __future__ import annotations

import logging
import threading
from collections import defaultdict
from collections.abc import Hashable, Sequence
from threading import get_ident
from typing import Any

from polystorm._report import Runs
from polystorm._values import PLAIN
from polystorm.standins._drivers import runs_of
from polystorm.standins._refusal import Lacking
from polystorm.standins._runner import LANE, RUNNER

from ._drivers import BatchingDriver, EagerDriver, TicklessDriver
from .component import Component as Component
from .component import Tuple as Tuple
from .component import prepare

log = logging.getLogger(__name__)


class Bolt(Component):
    """A bolt that handles tuples one by one."""

    auto_anchor = True
    """Whether emits with no ``anchors`` are anchored to what is being processed."""
    auto_ack = True
    """Whether returning acks the input."""
    auto_fail = True
    """Whether raising fails the input."""

    read_tuple = Lacking("pystorm")
    _source_tuple_types = Lacking("pystorm")

    _polystorm_held: Sequence[Tuple] = ()
    """What is being processed, unless that is the lane's current tuple."""
    _polystorm_anchors: tuple[object, int, Runs] = (None, 0, [])
    """The last list of many anchors, its length then, and its ids."""

    def process(self, tup: Tuple) -> None:
        """Handle one tuple."""
        raise NotImplementedError(f"{type(self).__name__} must define process")

    def process_tick(self, tup: Tuple) -> None:
        """Handle a tick."""

    @staticmethod
    def is_tick(tup: Tuple) -> bool:
        """Say whether a tuple is a tick."""
        return (tup.component, tup.stream) == ("__system", "__tick")

    def emit(  # type: ignore[override]
        self,
        tup: Sequence[Any],
        stream: str | None = None,
        anchors: Any = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Emit a list of values. Anchors are tuples or their ids. Returns the chosen tasks if asked."""
        if anchors is None:
            arity = LANE.anchored_arity if self.auto_anchor else LANE.arity
        elif type(anchors) is list and len(anchors) == 1 and anchors[0] is LANE.current and get_ident() == LANE.thread:
            arity = LANE.anchored_arity
        else:
            arity = LANE.CLOSED
        if (
            stream is None
            and direct_task is None
            and not need_task_ids
            and isinstance(tup, _ROWS)
            and len(tup) == arity
        ):
            for value in tup:
                if type(value) not in PLAIN:
                    break
            else:
                LANE.values.extend(tup)
                return None

        route, values = prepare(self, tup, stream, direct_task)
        if arity == LANE.anchored_arity == len(values) and route is RUNNER.driver.lane_route and not need_task_ids:
            LANE.values.extend(values)
            return None
        runs = _current_runs(self) if anchors is None else runs_of(map(_id_of, anchors))
        tasks: list[int] | None = RUNNER.driver.emit_routed(route, values, runs, need_task_ids)
        return tasks

    def ack(self, tup: Tuple | str) -> None:
        """Finish an input, given as a tuple or its id."""
        number = int(tup.id if isinstance(tup, Tuple) else tup)
        if LANE.takes_acks:
            LANE.acks.append(number)
        else:
            RUNNER.driver.ack(number)

    def fail(self, tup: Tuple | str) -> None:
        """Fail an input, given as a tuple or its id."""
        RUNNER.driver.fail_by_id(_id_of(tup))

    @property
    def _current_tups(self) -> Sequence[Tuple]:
        """What automatic anchors and fails apply to. Subclasses that batch for themselves set it."""
        current = LANE.current
        return self._polystorm_held if current is None else [current]

    @_current_tups.setter
    def _current_tups(self, tups: Sequence[Tuple]) -> None:
        self._polystorm_held, self._polystorm_anchors = tups, Bolt._polystorm_anchors
        LANE.current, LANE.anchored_arity = None, LANE.CLOSED

    def _polystorm_role(self) -> tuple[bool, Any]:
        return True, EagerDriver

    def _polystorm_is_plain(self) -> bool:
        """Say whether the driver may skip the calls of ``is_tick`` and ``ack``."""
        return self.is_tick is Bolt.is_tick and getattr(self.ack, "__func__", None) is _ACK

    def _handle_run_exception(self, exc: Exception) -> None:
        tups = self._current_tups
        self.raise_exception(exc, tups[0] if len(tups) == 1 else tups)
        if self.auto_fail:
            for tup in tups:
                self.fail(tup)


_ACK = Bolt.ack
_ROWS = (list, tuple)


def _id_of(tup: Tuple | str) -> str:
    return tup.id if isinstance(tup, Tuple) else tup


def _current_runs(bolt: Bolt) -> Runs:
    """Return the automatic anchors. A batch's are worked out once, not for each of its emits."""
    tups = bolt._current_tups if bolt.auto_anchor else ()
    known, length, runs = bolt._polystorm_anchors
    if tups is not known or len(tups) != length:
        runs = runs_of(map(_id_of, tups))
        bolt._polystorm_anchors = tups, len(tups), runs
    return runs


class BatchingBolt(Bolt):
    """Holds tuples, unacked, and hands them to ``process_batch`` in groups as ticks come."""

    ticks_between_batches = 1
    """How many ticks pass between the ones on which groups are processed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Overrides of process_batches depend on these names.
        self._batches: defaultdict[Hashable, list[Tuple]] = defaultdict(list)
        self._current_key: Hashable = None
        self._tick_counter = 0

    def group_key(self, tup: Tuple) -> Hashable:
        """Say which group a tuple belongs to. By default there is one."""
        return None

    def process_batch(self, key: Any, tups: list[Tuple]) -> None:
        """Handle one group."""
        raise NotImplementedError(f"{type(self).__name__} must define process_batch")

    def process(self, tup: Tuple) -> None:
        """Add a tuple to its group."""
        self._batches[self.group_key(tup)].append(tup)

    def process_tick(self, tick_tup: Tuple) -> None:
        """Count a tick, and process the groups if enough have passed."""
        self.ack(tick_tup)
        self._tick_counter += 1
        if self._batches and self._tick_counter > self.ticks_between_batches:
            self.process_batches()
            self._tick_counter = 0

    def process_batches(self) -> None:
        """Process every group now."""
        for key in list(self._batches):
            self._current_key = key
            self._current_tups = tups = self._batches[key]
            self.process_batch(key, tups)
            for tup in tups if self.auto_ack else ():
                self.ack(tup)
            self._current_key = None
            self._batches.pop(key, None)

    def emit(self, tup: Sequence[Any], **kwargs: Any) -> None:  # type: ignore[override]
        """Like ``Bolt.emit``, but it never returns tasks."""
        super().emit(tup, **{**kwargs, "need_task_ids": False})

    def _polystorm_role(self) -> tuple[bool, Any]:
        return True, BatchingDriver

    def _handle_run_exception(self, exc: Exception) -> None:
        self.raise_exception(exc, self._current_tups)
        if self.auto_fail:
            keys = list(self._batches) if self.exit_on_exception else [self._current_key]
            doomed = [tup for key in keys for tup in self._batches.pop(key, ())]
            for tup in {tup.id: tup for tup in (*doomed, *self._current_tups)}.values():
                self.fail(tup)
            self._current_key = None


class TicklessBatchingBolt(BatchingBolt):
    """A batching bolt that goes by the clock."""

    secs_between_batches: float = 2
    """The pause between one round of groups and the next."""

    _batch_entry = Lacking("pystorm")
    _batch_entry_run = Lacking("pystorm")
    _batcher = Lacking("pystorm")
    _handle_worker_exception = Lacking("pystorm")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.exc_info = None
        self._batch_lock = threading.RLock()
        """Held during every hook, for the sake of a subclass's threads."""

    def process_tick(self, tick_tup: Tuple) -> None:
        """Ignore a tick."""
        self.ack(tick_tup)

    def _polystorm_role(self) -> tuple[bool, Any]:
        return True, TicklessDriver
