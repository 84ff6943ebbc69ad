"""What spouts and bolts have in common."""

from __future__ import annotations

import logging
import os
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple

from polystorm._report import Route
from polystorm._values import check_is_row
from polystorm.standins import _refusal
from polystorm.standins._drivers import defective, route_of, runs_of
from polystorm.standins._runner import RUNNER, Plan

from . import _logging, _values
from ._logging import LogStream as LogStream
from ._logging import StormHandler as StormHandler
from .exceptions import StormWentAwayError as StormWentAwayError
from .serializers.json_serializer import JSONSerializer
from .serializers.msgpack_serializer import MsgpackSerializer
from .serializers.serializer import Serializer

_SERIALIZERS: dict[str, type[Serializer]] = {"json": JSONSerializer, "msgpack": MsgpackSerializer}

log = logging.getLogger(__name__)


class Tuple(NamedTuple):
    """One input, or a tick. An input's values are a named tuple."""

    id: str
    component: str
    stream: str
    task: int
    values: Any


def remote_pdb_handler(signum: int, frame: FrameType | None) -> None:
    """Open a debugger on a local port, if remote_pdb is installed."""
    try:
        import remote_pdb  # type: ignore[import-not-found]
    except ImportError:
        log.warning("to debug a running component, install remote_pdb")
    else:
        remote_pdb.RemotePdb(host="127.0.0.1", port=0).set_trace(frame=frame)


class Component:
    """The base of spouts and bolts."""

    exit_on_exception = True
    """Whether an exception in a hook ends the process, which the host then restarts."""

    read_command = _refusal.Lacking("pystorm")
    read_handshake = _refusal.Lacking("pystorm")
    read_message = _refusal.Lacking("pystorm")
    read_task_ids = _refusal.Lacking("pystorm")
    send_message = _refusal.Lacking("pystorm")
    _pending_commands = _refusal.Lacking("pystorm")
    _pending_task_ids = _refusal.Lacking("pystorm")
    _reader_lock = _refusal.Lacking("pystorm")
    _writer_lock = _refusal.Lacking("pystorm")
    _run = _refusal.Lacking("pystorm")

    # These are None until the handshake.
    topology_name: Any
    task_id: Any
    component_name: Any
    debug: Any
    storm_conf: Any
    context: Any
    logger: Any

    def __init__(
        self,
        input_stream: Any = sys.stdin,
        output_stream: Any = sys.stdout,
        rdb_signal: str | int | None = "SIGUSR1",
        serializer: str = "json",
    ) -> None:
        self.topology_name = self.task_id = self.component_name = self.debug = None
        self.storm_conf = self.context = self.logger = None
        self.pid = os.getpid()
        if serializer not in _SERIALIZERS:
            raise ValueError(f"the serializer must be one of {', '.join(_SERIALIZERS)}, not {serializer!r}")
        self.serializer = _SERIALIZERS[serializer](input_stream, output_stream, None, None)
        if rdb_signal is not None:
            signal.signal(
                getattr(signal, rdb_signal) if isinstance(rdb_signal, str) else rdb_signal, remote_pdb_handler
            )

    def initialize(self, storm_conf: dict[str, Any], context: dict[str, Any]) -> None:
        """Prepare to work."""

    @staticmethod
    def is_heartbeat(tup: Tuple) -> bool:
        """Say whether a tuple is a heartbeat, which no hook ever gets."""
        return (tup.task, tup.stream) == (-1, "__heartbeat")

    def emit(
        self,
        tup: Sequence[Any],
        tup_id: Any = None,
        stream: str | None = None,
        anchors: Any = None,
        direct_task: int | None = None,
        need_task_ids: bool = False,
    ) -> list[int] | None:
        """Emit a list of values: a spout's under tup_id, or a bolt's with the ids in anchors."""
        route, values = prepare(self, tup, stream, direct_task)
        if anchors is not None or self.context["source->stream->grouping"]:
            tracking = runs_of(anchors or ())
        else:
            tracking = _values.as_returned(tup_id)
        tasks: list[int] | None = RUNNER.driver.emit_routed(route, values, tracking, need_task_ids)
        return tasks

    def log(self, message: object, level: str | None = None) -> None:
        """Write to the host's log, whatever ``pystorm.log.level`` is."""
        RUNNER.log(message, level if level in _logging.LEVELS else None)

    def report_metric(self, name: str, value: object) -> None:
        """Add to a counter."""
        RUNNER.metric(name, value)

    def raise_exception(self, exception: BaseException, tup: object = None) -> None:
        """Report the exception being handled. Despite the name it raises nothing."""
        place = f" on {tup!r}" if tup else ""
        RUNNER.driver.dialect.error(f"{type(exception).__name__}{place}\n{traceback.format_exc()}")

    def run(self) -> None:
        """Serve the host until the topology ends, and exit."""

        def initialize(storm_conf: dict[str, Any], context: dict[str, Any]) -> None:
            self._setup_component(storm_conf, context)
            self.initialize(storm_conf, context)

        RUNNER.follow(Plan(self, *self._polystorm_role(), initialize, lambda: _check(self), binary=is_binary(self)))
        self._exit(0)

    def _polystorm_role(self) -> tuple[bool, Any]:
        """Say whether this is a bolt, and which class drives it."""
        _refusal.refuse("pystorm", [f"{type(self).__name__} is neither a Bolt nor a Spout, and so needs _run"])

    # Subclasses are known to extend the next three, so they keep pystorm's names and duties.

    def _setup_component(self, storm_conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.storm_conf, self.context = storm_conf, context
        self.topology_name, self.debug = storm_conf.get("topology.name", ""), storm_conf.get("topology.debug", False)
        self.task_id, self.component_name = context["taskid"], context["componentid"]
        self.logger = _logging.set_up(self)

    def _handle_run_exception(self, exc: Exception) -> None:
        self.raise_exception(exc)

    def _exit(self, status_code: int) -> None:
        sys.exit(status_code)


def is_binary(component: Component) -> bool:
    """Say whether a component's bytes travel as bytes."""
    return isinstance(component.serializer, MsgpackSerializer)


def prepare(component: Component, tup: Sequence[Any], stream: str | None, task: int | None) -> tuple[Route, list[Any]]:
    """Return an emit's route and frozen values. What pystorm would drop, the host is told to fail."""
    check_is_row(tup)
    try:
        values = _values.freeze(tup, is_binary(component))
    except _values.UNENCODABLE as error:
        return defective(0, error), []
    return route_of(RUNNER.driver, len(values), stream, task), values


def handle(component: Component, error: Exception) -> None:
    """Deal with the exception that a hook has just raised."""
    if isinstance(error, StormWentAwayError):
        component._exit(2)
    component.logger.error("%s raised an exception", type(component).__name__, exc_info=error)
    try:
        component._handle_run_exception(error)
    except Exception:
        log.exception("handling that exception raised another")
    if component.exit_on_exception:
        component._exit(1)


def _check(component: Component) -> None:
    if problems := sorted(set(_problems(component))):
        _refusal.refuse("pystorm", problems)


def _problems(component: Component) -> Iterator[str]:
    cls, serializer = type(component), component.serializer
    ours = [base for base in cls.__mro__ if base.__module__.startswith(f"{__package__}.")]
    lacking = {name for name in _refusal.LACKING_ATTRIBUTES if hasattr(ours[0], name)}
    for name in lacking:
        if not isinstance(getattr(component, name), _refusal.Lacking):
            yield f"{cls.__name__} overrides {name}"
    if component.is_heartbeat is not Component.is_heartbeat:
        yield f"{cls.__name__} overrides is_heartbeat"
    yield from _refusal.uses(component, lacking, lambda name, value: name in ("self", "serializer") or value is ours[0])

    if type(serializer) not in (JSONSerializer, MsgpackSerializer):
        yield f"{cls.__name__} has the serializer {type(serializer).__name__}"
    elif (_descriptor(serializer.input_stream), _descriptor(serializer.output_stream)) != (0, 1):
        yield f"{cls.__name__} has its own input_stream or output_stream"


def _descriptor(stream: Any) -> int | None:
    try:
        return int(stream.fileno())
    except (AttributeError, OSError, ValueError):
        return None
