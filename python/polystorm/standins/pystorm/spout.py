"""Spouts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from polystorm._values import PLAIN
from polystorm.standins._runner import LANE

from ._drivers import PystormSpoutDriver
from .component import Component as Component


class Spout(Component):
    """A spout."""

    def next_tuple(self) -> None:
        """Emit what is ready, if anything."""
        raise NotImplementedError(f"{type(self).__name__} must define next_tuple")

    def ack(self, tup_id: Any) -> None:
        """Learn that a tuple's tree is complete."""

    def fail(self, tup_id: Any) -> None:
        """Learn that a tuple's tree has failed."""

    def activate(self) -> None:
        """Learn that calls of ``next_tuple`` are about to begin."""

    def deactivate(self) -> None:
        """Learn that they have stopped."""

    def emit(  # type: ignore[override]
        self,
        tup: Sequence[Any],
        tup_id: Any = None,
        stream: str | None = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Emit a list of values, tracked if it has a tup_id. Returns the chosen tasks if asked."""
        if (
            stream is None
            and direct_task is None
            and not need_task_ids
            and (type(tup) is list or type(tup) is tuple)
            and len(tup) == LANE.arity
            and PLAIN.issuperset(map(type, row := (tup_id, *tup)))
        ):
            LANE.values.extend(row)
            return None
        return super().emit(tup, tup_id=tup_id, stream=stream, direct_task=direct_task, need_task_ids=need_task_ids)

    def _polystorm_role(self) -> tuple[bool, Any]:
        return False, PystormSpoutDriver


class ReliableSpout(Spout):
    """Emits a failed tuple again at once, up to ``max_fails`` times, and then calls ``ack``."""

    max_fails = 3

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.failed_tuples: Counter[Any] = Counter()
        """How often each unfinished tuple has been replayed."""
        self.unacked_tuples: dict[Any, tuple[Sequence[Any], str | None, int | None, bool]] = {}
        """The other arguments of each unfinished tuple's emit."""

    def emit(  # type: ignore[override]
        self,
        tup: Sequence[Any],
        tup_id: Any = None,
        stream: str | None = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Like ``Spout.emit``, but tup_id is required."""
        if tup_id is None:
            raise ValueError("a ReliableSpout tracks every tuple: give emit a tup_id")
        self.unacked_tuples[tup_id] = tup, stream, direct_task, need_task_ids
        return super().emit(tup, tup_id=tup_id, stream=stream, direct_task=direct_task, need_task_ids=need_task_ids)

    def ack(self, tup_id: Any) -> None:
        """Forget a tuple."""
        self.failed_tuples.pop(tup_id, None)
        if self.unacked_tuples.pop(tup_id, None) is None:
            self.logger.error("the acked id %r is not in unacked_tuples", tup_id)

    def fail(self, tup_id: Any) -> None:
        """Replay a tuple, or give up on it."""
        if tup_id not in self.unacked_tuples:
            self.logger.error("the failed id %r is not in unacked_tuples", tup_id)
        elif self.failed_tuples[tup_id] >= self.max_fails:
            self.logger.warning("giving up on the id %r after %r replays", tup_id, self.max_fails)
            self.ack(tup_id)
        else:
            tup, stream, task, need_task_ids = self.unacked_tuples[tup_id]
            self.emit(tup, tup_id=tup_id, stream=stream, direct_task=task, need_task_ids=need_task_ids)
            self.failed_tuples[tup_id] += 1
