"""Stands in for the storm.py that comes with Apache Storm."""

# MODE and ANCHOR_TUPLE are globals in the original's API.
# ruff: noqa: PLW0603

from __future__ import annotations

import contextlib
import itertools
import os
import sys
import traceback
from collections import deque
from collections.abc import Iterable, Sequence
from threading import get_ident
from typing import Any, NoReturn

from polystorm._spout_driver import SpoutDriver
from polystorm._tuples import Batch
from polystorm._values import PLAIN, Encoded, check_is_row
from polystorm.standins import _refusal
from polystorm.standins._drivers import StandInBoltDriver, route_of, runs_of, spell
from polystorm.standins._runner import LANE, RUNNER, Plan
from polystorm.standins._task_ids import TaskIds

# The two libraries differ on Decimals, bytes and named tuples, so this makes the original's choice.
try:
    import simplejson as json  # type: ignore[import-untyped]
except ImportError:
    import json

# Scripts say `from storm import *`, and then get just what they would from the original, its imports too.
__all__ = [
    "ANCHOR_TUPLE", "MODE", "BasicBolt", "Bolt", "Spout", "Tuple", "ack", "deque", "emit", "emitBolt", "emitDirect",
    "emitSpout", "fail", "initComponent", "json", "json_decode", "json_encode", "log", "logDebug", "logError",
    "logInfo", "logTrace", "logWarn", "os", "pending_commands", "pending_taskids", "readCommand", "readMsg",
    "readTaskIds", "readTuple", "reportError", "rpcMetrics", "sendMsgToParent", "sendpid", "sync", "sys", "traceback",
]  # fmt: skip

MODE: type | None = None
"""``Bolt`` or ``Spout``, once a component runs."""
ANCHOR_TUPLE: Tuple | None = None
"""If set, as it is by ``BasicBolt``, the anchor of every emit."""

initComponent = _refusal.Lacking("storm.py", "initComponent")
pending_commands = _refusal.Lacking("storm.py", "pending_commands")
pending_taskids = _refusal.Lacking("storm.py", "pending_taskids")
readCommand = _refusal.Lacking("storm.py", "readCommand")
readMsg = _refusal.Lacking("storm.py", "readMsg")
readTaskIds = _refusal.Lacking("storm.py", "readTaskIds")
readTuple = _refusal.Lacking("storm.py", "readTuple")
sendMsgToParent = _refusal.Lacking("storm.py", "sendMsgToParent")
sendpid = _refusal.Lacking("storm.py", "sendpid")

_numbers = itertools.count()
"""Numbers the emits as the host does."""


def json_encode(x: Any) -> str:
    """Return the JSON of an emitted value that is not a plain string, number, bool or None."""
    return str(json.dumps(x))


def json_decode(x: str) -> Any:
    """Return the value of JSON text."""
    return json.loads(x)


def emit(
    tup: Sequence[Any], stream: str | None = None, anchors: Any = None, directTask: int | None = None, id: Any = None
) -> list[int]:
    """Emit a list of values, and return the tasks it goes to. A spout's third argument is its id."""
    if ANCHOR_TUPLE is not None:
        arity = LANE.anchored_arity if ANCHOR_TUPLE is LANE.current else None
    elif anchors is None:
        arity = LANE.arity
    elif type(anchors) is list and len(anchors) == 1 and anchors[0] is LANE.current and get_ident() == LANE.thread:
        arity = LANE.anchored_arity
    else:
        arity = None

    if stream is None and directTask is None and (type(tup) is list or type(tup) is tuple) and len(tup) == arity:
        for value in tup:
            if type(value) not in PLAIN:
                tup = _freeze(tup)
                break
        if MODE is Bolt:
            LANE.values.extend(tup)
        else:
            LANE.values.extend((id if type(id) in PLAIN else _as_returned(id), *tup))
    else:
        _emit_by_driver(tup, stream, anchors if id is None else id, directTask)
    tasks = TaskIds()
    tasks.number = next(_numbers)
    return tasks


def _emit_by_driver(tup: Sequence[Any], stream: str | None, tracking: Any, task: int | None) -> None:
    check_is_row(tup)
    values, driver = _freeze(tup), RUNNER.driver
    route = route_of(driver, len(values), stream, task)
    if MODE is Bolt:
        anchors = (tracking or ()) if ANCHOR_TUPLE is None else (ANCHOR_TUPLE,)
        driver.emit_frozen(route, 1, values, runs_of([anchor.id for anchor in anchors]))
    else:
        driver.emit_frozen(route, values, tracking if type(tracking) in PLAIN else _as_returned(tracking))


def _freeze(values: Sequence[Any]) -> list[Any]:
    return [value if type(value) in PLAIN else Encoded(json_encode(value).encode()) for value in values]


def _as_returned(tup_id: Any) -> Any:
    """Return a spout's id as it would be after a trip to the host and back."""
    return json_decode(json_encode(tup_id))


def emitDirect(task: int, *args: Any, **kwargs: Any) -> None:
    """Emit to one task."""
    emit(*args, **{**kwargs, "directTask": task})


def emitBolt(
    tup: Sequence[Any], stream: str | None = None, anchors: Iterable[Tuple] = (), directTask: int | None = None
) -> None:
    """Emit from a bolt."""
    emit(tup, stream, anchors, directTask)


def emitSpout(tup: Sequence[Any], stream: str | None = None, id: Any = None, directTask: int | None = None) -> None:
    """Emit from a spout."""
    emit(tup, stream, None, directTask, id)


def ack(tup: Tuple) -> None:
    """Finish an input."""
    if LANE.takes_acks:
        LANE.acks.append(int(tup.id))
    else:
        RUNNER.driver.ack(int(tup.id))


def fail(tup: Tuple) -> None:
    """Fail an input."""
    RUNNER.driver.fail_by_id(tup.id)


def sync() -> None:
    """Show the host that the component is alive."""
    RUNNER.driver.flush()


def reportError(msg: str) -> None:
    """Report an error, which stops nothing."""
    RUNNER.driver.dialect.error(str(msg))


def rpcMetrics(name: str, params: object) -> None:
    """Add to a counter."""
    RUNNER.metric(name, params)


def log(msg: object, level: int = 2) -> None:
    """Write to the host's log, at a level from 0 for trace to 4 for error."""
    RUNNER.log(msg, 10 * level if isinstance(level, int) else None)


def logTrace(msg: object) -> None:
    log(msg, 0)


def logDebug(msg: object) -> None:
    log(msg, 1)


def logInfo(msg: object) -> None:
    log(msg, 2)


def logWarn(msg: object) -> None:
    log(msg, 3)


def logError(msg: object) -> None:
    log(msg, 4)


class Tuple:
    """One input, or a tick."""

    def __init__(self, id: str, component: str, stream: str, task: int, values: list[Any]) -> None:
        self.id = id
        self.component = component
        self.stream = stream
        self.task = task
        self.values = values

    def __repr__(self) -> str:
        members = [f"{name}={value!r}" for name, value in sorted(vars(self).items())]
        return f"<{' '.join([type(self).__name__, *members])}>"

    def is_heartbeat_tuple(self) -> bool:
        """Say whether this is a heartbeat, which ``process`` never gets."""
        return (self.task, self.stream) == (-1, "__heartbeat")


class _Processor:
    def initialize(self, stormconf: dict[str, Any], context: dict[str, Any]) -> None:
        """Prepare to work."""

    def process(self, tuple: Tuple) -> None:
        """Handle a tuple or a tick."""


class Bolt(_Processor):
    """A bolt that anchors and acks by hand. An exception ends ``run``."""

    def run(self) -> None:
        """Serve the host."""
        _serve(self, Bolt, _ManualDriver)


class BasicBolt(_Processor):
    """A bolt whose emits are anchored to its input, which returning acks and raising fails."""

    def run(self) -> None:
        """Serve the host."""
        _serve(self, Bolt, _BasicDriver)


class Spout:
    """A spout. An exception ends ``run``."""

    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        """Prepare to work."""

    def activate(self) -> None:
        """Learn that calls of ``nextTuple`` are about to begin."""

    def deactivate(self) -> None:
        """Learn that they have stopped."""

    def ack(self, id: Any) -> None:
        """Learn that a tuple's tree is complete."""

    def fail(self, id: Any) -> None:
        """Learn that a tuple's tree has failed."""

    def nextTuple(self) -> None:
        """Emit what is ready, if anything."""

    def run(self) -> None:
        """Serve the host."""
        _serve(self, Spout, _SpoutDriver)


class _Ended(SystemExit):
    """Makes ``run`` return."""


def _report_and_end() -> NoReturn:
    reportError(traceback.format_exc())
    raise _Ended


class _ManualDriver(StandInBoltDriver):
    _basic = False

    def _on_batch(self, batch: Batch, suspect: bool) -> None:
        global ANCHOR_TUPLE
        bolt, basic, lane, marks, values = self._bolt, self._basic, LANE, self._marks, LANE.values
        component, stream, task = batch.component, batch.stream, batch._origin.tuple_class.task
        blanks = itertools.starmap(object.__new__, itertools.repeat((Tuple,)))  # calling __init__ costs as much again
        tup: Tuple
        with self._marking(batch._ids, ack=basic, anchored=True):
            for tup, tup.id, row in zip(blanks, spell(batch._ids), batch._rows(), strict=False):
                tup.component, tup.stream, tup.task = component, stream, task
                tup.values = [*row]
                lane.current = tup
                if basic:
                    ANCHOR_TUPLE = tup
                try:
                    bolt.process(tup)
                except Exception:
                    self._process_raised(tup)
                marks.append(len(values))

    def _process_tick(self, id_: str, period: float | None) -> None:
        global ANCHOR_TUPLE
        tick = Tuple(id_, "__system", "__tick", -1, [period])
        if self._basic:
            ANCHOR_TUPLE = tick
        try:
            self._bolt.process(tick)
        except Exception:
            self._process_raised(tick)

    def _process_raised(self, tup: Tuple) -> None:
        _report_and_end()


class _BasicDriver(_ManualDriver):
    _basic = True

    def _process_raised(self, tup: Tuple) -> None:
        self.withhold_ack(int(tup.id))  # a script may have replaced fail
        reportError(traceback.format_exc())
        fail(tup)


class _SpoutDriver(SpoutDriver):
    _spout: Any

    def _next_tuple(self) -> None:
        self._spout.nextTuple()

    def _raised(self, error: Exception) -> None:
        _report_and_end()


def _serve(component: Any, mode: type, driver: Any) -> None:
    global MODE
    MODE = mode
    plan = Plan(component, mode is Bolt, driver, component.initialize, lambda: _check(component), remember_tasks=True)
    with contextlib.suppress(_Ended):
        RUNNER.follow(plan)


_MODULE = sys.modules[__name__]
_LACKING = {name for name, value in globals().items() if isinstance(value, _refusal.Lacking)}
_BYPASSED = {
    name: globals()[name] for name in (*_LACKING, "Tuple", "ack", "emitBolt", "emitSpout", "json_decode", "sync")
}
"""What the original calls and this module may not, so that a replacement would go unheeded."""


def _check(component: object) -> None:
    name = type(component).__name__
    problems = [f"{name} runs with storm.{key} replaced" for key in _BYPASSED if globals()[key] is not _BYPASSED[key]]
    problems += _refusal.uses(component, _LACKING, lambda _, owner: owner is _MODULE)
    if problems:
        _refusal.refuse("storm.py", sorted(problems))
