"""Spouts: components that bring tuples into a topology."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._component import Component, check_role
from ._dialects import Dialect
from ._spout_driver import SpoutDriver
from ._values import PLAIN, freeze

__all__ = ["Spout"]


class Spout(Component):
    """A spout. Its hooks run on one thread; its other methods may be called from any."""

    exit_on_exception = True
    """Whether an exception in a hook ends the process, which the host then restarts, or is only reported."""

    _polystorm_driver: SpoutDriver

    def next_tuple(self) -> None:
        """Emit what is ready, if anything. It is called again and again while there is room.

        Waiting here delays ``ack`` and ``fail``, and past the subprocess timeout is taken to hang.
        """

    def ack(self, tup_id: Any) -> None:
        """Learn that everything descended from a tuple has been processed."""

    def fail(self, tup_id: Any) -> None:
        """Learn that a tuple's tree has failed. Emit it again to replay it, or see ReliableSpout."""

    def activate(self) -> None:
        """Learn that calls of ``next_tuple`` are about to begin."""

    def deactivate(self) -> None:
        """Learn that they have stopped. Calls of ``ack`` and ``fail`` go on."""

    def emit(
        self,
        tup: Sequence[Any],
        tup_id: Any = None,
        stream: str | None = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Emit a list of values, from any thread, or raise EmitError.

        With a tup_id, which may be any object, the tuple is tracked and gets one
        ``ack`` or ``fail``. Returns the tasks that were chosen if need_task_ids.
        """
        lane = self._polystorm_lane
        if (
            stream is None
            and direct_task is None
            and not need_task_ids
            and (type(tup) is list or type(tup) is tuple)
            and len(tup) == lane.arity
        ):
            for value in tup:
                if type(value) not in PLAIN:
                    tup = freeze(tup)
                    break
            lane.values.extend((tup_id, *tup))
            return None
        return self._polystorm_driver.emit(tup, tup_id, stream, direct_task, need_task_ids)

    def finish(self) -> None:
        """Say that the input has ended. ``next_tuple`` is not called again.

        The spout still gets acks and fails, and may replay. Once nothing is
        pending, the bolts drain and ``polystorm run`` exits.
        """
        self._polystorm_driver.finish()

    def _check_role(self) -> None:
        check_role(self, False, self.context)
        if hasattr(self, "nextTuple") and not self._overrides("next_tuple"):
            raise TypeError(f"{type(self).__name__}.nextTuple would never be called: rename it to next_tuple")

    def _make_driver(self, dialect: Dialect) -> SpoutDriver:
        return SpoutDriver(self, dialect, self.storm_conf, self.context)
