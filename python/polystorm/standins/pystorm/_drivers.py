"""Call the hooks of pystorm's components as its own loop does."""

from __future__ import annotations

import functools
import re
import time
from collections import namedtuple
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

from polystorm._spout_driver import SpoutDriver
from polystorm._tuples import Batch
from polystorm.standins._drivers import StandInBoltDriver, spell
from polystorm.standins._runner import LANE

from .component import Tuple, handle


@functools.cache
def _values_class(component: str, stream: str, fields: tuple[str, ...]) -> Any:
    name = "".join(re.sub(r"\W|^(?=\d)", "_", part.title()) for part in (component, stream))
    return namedtuple(f"{name}Tuple", fields, rename=True)


def _tuples(batch: Batch) -> Iterator[Tuple]:
    """Yield a batch's tuples, running no Python code to do so."""
    new: Any = tuple.__new__
    values = map(new, repeat(_values_class(batch.component, batch.stream, batch.fields)), batch._rows())
    origin = repeat(batch.component), repeat(batch.stream), repeat(batch._origin.tuple_class.task)
    return map(new, repeat(Tuple), zip(spell(batch._ids), *origin, values, strict=False))


class EagerDriver(StandInBoltDriver):
    """Runs a Bolt."""

    _acks_on_return = True

    def _on_batch(self, batch: Batch, suspect: bool) -> None:
        bolt, lane, marks, values = self._bolt, LANE, self._marks, LANE.values
        plain = bolt._polystorm_is_plain()
        watch, auto_ack = plain and self._acks_on_return, bolt.auto_ack
        with self._marking(batch._ids, ack=watch and auto_ack, anchored=True):
            for tup in _tuples(batch):
                lane.current = tup
                try:
                    if plain:
                        bolt.process(tup)
                    else:
                        self._dispatch(tup)
                    if bolt.auto_ack is not auto_ack and watch:  # the bolt has changed its mind
                        self._settle(tup)
                except Exception as error:
                    self.withhold_ack(int(tup.id))
                    handle(bolt, error)
                marks.append(len(values))
        bolt._current_tups = []

    def _settle(self, tup: Tuple) -> None:
        if self._bolt.auto_ack:
            self._bolt.ack(tup)
        self.withhold_ack(int(tup.id))

    def _dispatch(self, tup: Tuple) -> None:
        bolt = self._bolt
        (bolt.process_tick if bolt.is_tick(tup) else bolt.process)(tup)
        if self._acks_on_return and bolt.auto_ack:
            bolt.ack(tup)

    def _process_tick(self, id_: str, period: float | None) -> None:
        fields = self.context["source->stream->fields"].get("__system", {}).get("__tick")
        values = _values_class("__system", "__tick", tuple(fields))(period) if fields else (period,)
        tick = Tuple(id_, "__system", "__tick", -1, values)
        self._call([tick], self._dispatch, tick)

    def _call(self, current: list[Tuple], hook: Callable[..., None], *arguments: Any) -> None:
        self._bolt._current_tups = current
        try:
            hook(*arguments)
        except Exception as error:
            handle(self._bolt, error)
        self._bolt._current_tups = []


class BatchingDriver(EagerDriver):
    """Runs a BatchingBolt."""

    _acks_on_return = False

    def _on_end(self) -> None:
        """Process what is held, which pystorm would lose. A group that raises must not strand the rest."""
        left = None
        while self._bolt._batches and len(self._bolt._batches) != left:
            left = len(self._bolt._batches)
            self._process_batches()

    def _process_batches(self) -> None:
        with self._marking(range(0), ack=False, anchored=False):
            self._call([], self._bolt.process_batches)


class TicklessDriver(BatchingDriver):
    """Runs a TicklessBatchingBolt, with an alarm on the main thread."""

    _rested_since = 0.0

    def serve(self) -> None:
        self._rested_since = time.monotonic()
        super().serve()

    def _obey(self, command: dict[str, Any]) -> None:
        with self._bolt._batch_lock:
            super()._obey(command)

    def _time_to_alarm(self) -> float:
        pause: float = self._bolt.secs_between_batches
        # However short the pause, commands must get their turn.
        return max(0, self._rested_since + max(pause, 0.001) - time.monotonic())

    def _on_alarm(self) -> None:
        with self._bolt._batch_lock:
            self._process_batches()
        self.stop_working()
        self._rested_since = time.monotonic()


class PystormSpoutDriver(SpoutDriver):
    """Runs a Spout."""

    _spout: Any

    def _raised(self, error: Exception) -> None:
        handle(self._spout, error)
