"""What the stand-ins' drivers have in common."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterable
from typing import Any

from .._bolt_driver import BoltDriver
from .._driver import Driver, summary_of
from .._report import Route, Runs, add_run
from .._tuples import TICK_ID
from .._values import EmitError

_tick_ids = map(str, itertools.count(TICK_ID, -1))
_ENDINGS = [f"{number:03}" for number in range(1000)]


def defective(arity: int, error: Exception) -> Route:
    """Return the route of an emit that the host is to refuse, failing its trees."""
    return {"arity": arity, "defect": str(error)}


def route_of(driver: Driver, arity: int, stream: str | None, task: int | None) -> Route:
    """Return an emit's route. The originals know no streams, so a mistake is the host's to judge."""
    try:
        return driver.route(arity, stream, task)
    except EmitError as error:
        if task is None and (stream is None or isinstance(stream, str)):
            return {"stream": stream, "arity": arity}
        return defective(arity, error)


def spell(ids: range) -> list[str]:
    """Return ids as the originals spell them. Splitting one string is twice as fast as converting each."""
    if ids.start < 1000 or len(ids) < 32:
        return list(map(repr, ids))
    texts: list[str] = []
    for thousand in range(ids.start // 1000, ids[-1] // 1000 + 1):
        endings = _ENDINGS[max(0, ids.start - 1000 * thousand) : ids.stop - 1000 * thousand]
        texts += f" {thousand}".join(["", *endings]).split()
    return texts


def runs_of(ids: Iterable[str]) -> Runs:
    """Return the runs of ids as the originals spell them. Ticks are left out."""
    runs: Runs = []
    for number in map(int, ids):
        if number > TICK_ID:
            add_run(runs, number, 1)
    return runs


class StandInBoltDriver(BoltDriver):
    """Runs a bolt whose ticks are tuples like any other, and whose emits always name their anchors."""

    _bolt: Any

    def fail_by_id(self, id_: str) -> None:
        """Fail an input. The originals give no reason, but an exception being handled is one."""
        error = sys.exc_info()[1]
        self.fail(int(id_), summary_of(error) if error else "failed by the bolt")

    def _anchors_by_default(self) -> bool:
        return False

    def _takes_whole_batches(self) -> bool:
        return False

    def _on_tick(self) -> None:
        with self._marking(range(0), ack=False, anchored=False):
            self._process_tick(next(_tick_ids), self.conf.get("topology.tick.tuple.freq.secs"))

    def _process_tick(self, id_: str, period: float | None) -> None:
        raise NotImplementedError

    def _on_end(self) -> None:
        pass
