"""What spouts and bolts have in common."""

from __future__ import annotations

import logging
import os
import sys
import threading
import time
from typing import Any, NoReturn, TypeVar, cast

from ._channel import Channel, HostGone
from ._dialects import BATCH_VERSION, OFFER_KEY, BatchDialect, Dialect, StormDialect
from ._driver import Driver, Lane

_LEVELS = {"trace": 0, "debug": 1, "info": 2, "warn": 3, "warning": 3, "error": 4, "critical": 4}

_HOOKS = (
    "initialize",
    "process",
    "process_batch",
    "process_tick",
    "end_of_input",
    "next_tuple",
    "nextTuple",
    "ack",
    "fail",
)
_DEFERS_ITS_BODY = 0x20 | 0x80 | 0x200
"""The code flags of generators and coroutines. ``inspect`` names them, but is slow to import."""

_Self = TypeVar("_Self", bound="Component")


class Component:
    """The base of spouts and bolts. The attributes below are set before ``initialize`` is called."""

    storm_conf: dict[str, Any]
    context: dict[str, Any]
    topology_name: str
    component_name: str
    task_id: int
    pid: int
    debug: bool
    logger: logging.Logger

    # These names are long so that no subclass takes them by accident.
    _polystorm_driver: Driver
    _polystorm_lane: Lane

    def __new__(cls: type[_Self], *args: Any, **kwargs: Any) -> _Self:
        # A subclass may not call __init__, and defaults on the class would slow every emit.
        component = super().__new__(cls)
        component._disconnect()
        return component

    def initialize(self, storm_conf: dict[str, Any], context: dict[str, Any]) -> None:
        """Prepare to work. It is called once per process, so again after a restart.

        It may block for up to the subprocess timeout. If it raises the first time,
        the topology does not start.
        """

    def cleanup(self) -> None:
        """Release resources. It is called once, as the topology ends; never after a crash."""

    def log(self, message: object, level: str | int | None = None) -> None:
        """Write to the host's log. The level is a name, or one of ``logging``'s numbers."""
        number = min(level // 10, 4) if isinstance(level, int) else _LEVELS.get((level or "info").lower(), 2)
        if isinstance(self._polystorm_driver, Driver):
            self._polystorm_driver.dialect.log(str(message), number)
        else:
            print(message, file=sys.stderr)

    def report_metric(self, name: str, value: float = 1) -> None:
        """Add value to a counter, which is created on first use."""
        self._polystorm_driver.measure(name, value, gauge=False)

    def report_gauge(self, name: str, value: float) -> None:
        """Set a metric to value."""
        self._polystorm_driver.measure(name, value, gauge=True)

    def raise_exception(self, exception: BaseException, tup: object = None) -> None:
        """Report an exception to the host. Despite the name it raises nothing, and fails no tuple."""
        self._polystorm_driver.report_exception(exception)

    def run(self) -> None:
        """Serve the host on standard input and output, until the topology ends."""
        if os.isatty(0):
            sys.exit(f"{type(self).__name__} is a component: name it in a topology, and start that with polystorm run")
        status = 1
        try:
            self._serve(Channel.take_stdio())
            status = 0
        finally:
            threading.Thread(target=_exit_despite_threads, args=(status,), daemon=True).start()

    def _disconnect(self) -> None:
        self._polystorm_driver, self._polystorm_lane = cast(Driver, _NoDriver()), Lane()

    def _make_driver(self, dialect: Dialect) -> Driver:
        raise NotImplementedError

    def _serve(self, channel: Channel) -> None:
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)  # or one long integer would cost a whole frame
        driver = self._polystorm_driver = self._make_driver(self._shake_hands(channel))
        self._polystorm_lane = driver.lane
        os.register_at_fork(after_in_child=self._disconnect)
        self._route_logging()
        try:
            self._check_hooks()
            driver.start_working()
            self.initialize(self.storm_conf, self.context)
            self._check_role()
            driver.serve()
            driver.start_working()
            self.cleanup()
            driver.stop_working()
        except HostGone:
            raise
        except BaseException as error:
            driver.flush()
            if isinstance(error, SystemExit):
                raise
            driver.report_exception(error)
            sys.stderr.flush()
            os._exit(1)  # no thread of the user's may keep a dead component's process alive

    def _check_role(self) -> None:
        """Raise if the component cannot do what the topology has it for."""
        raise NotImplementedError

    def _overrides(self, hook: str) -> bool:
        module = getattr(getattr(self, hook), "__module__", None) or ""
        return module.partition(".")[0] != __package__

    def _check_hooks(self) -> None:
        check_hooks(self)

    def _shake_hands(self, channel: Channel, **requests: Any) -> Dialect:
        handshake = channel.command() or {}
        self.storm_conf, self.context, self.pid = handshake["conf"], handshake["context"], os.getpid()
        self.topology_name = self.storm_conf.get("topology.name", "")
        self.debug = bool(self.storm_conf.get("topology.debug"))
        self.task_id, self.component_name = self.context["taskid"], self.context["componentid"]
        with open(os.path.join(handshake["pidDir"], str(self.pid)), "w"):
            pass
        if BATCH_VERSION in self.storm_conf.get(OFFER_KEY, ()):
            channel.send({"pid": self.pid, "batch": BATCH_VERSION, **requests})
            return BatchDialect(channel)
        channel.send({"pid": self.pid})
        return StormDialect(channel)

    def _route_logging(self) -> None:
        """Send ``logging``'s records to the host, unless the program has its own handlers."""
        self.logger = logging.getLogger(f"polystorm.{self.component_name}")
        root = logging.getLogger()
        if not root.handlers:
            root.addHandler(HostHandler(self))
            root.setLevel(logging.DEBUG if self.debug else logging.INFO)


def check_hooks(component: object) -> None:
    """Refuse a hook whose call would do nothing, since its input would be acked all the same."""
    for name in _HOOKS:
        code = getattr(getattr(component, name, None), "__code__", None)
        if code and code.co_flags & _DEFERS_ITS_BODY:
            raise TypeError(f"{type(component).__name__}.{name} must be a plain function, with no async or yield")


def check_role(component: object, is_bolt: bool, context: dict[str, Any]) -> None:
    """Refuse a bolt that the topology takes for a spout, and the reverse."""
    if is_bolt != bool(context["source->stream->grouping"]):
        role, listed = ("bolt", "spouts") if is_bolt else ("spout", "bolts")
        raise TypeError(f"{type(component).__name__} is a {role}, but the topology lists it under {listed}")


class _NoDriver:
    """Stands in before ``run``, and in a forked process, whose frames would be mixed with its parent's."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise RuntimeError("a component can reach its host only from initialize() on, and not from a forked process")


class HostHandler(logging.Handler):
    """Sends records to the host's log."""

    def __init__(self, component: Component) -> None:
        super().__init__()
        self._component = component

    def emit(self, record: logging.LogRecord) -> None:
        try:
            Component.log(self._component, self.format(record), record.levelno)
        except Exception:
            self.handleError(record)


def _exit_despite_threads(status: int) -> None:
    """End the process if, once the script is over, only threads of the user's keep it alive."""
    main = threading.main_thread()
    main.join()
    time.sleep(1)
    if left := [thread.name for thread in threading.enumerate() if thread is not main and not thread.daemon]:
        print(f"exiting with threads still running ({', '.join(left)}); stop them in cleanup()", file=sys.stderr)
        os._exit(status)
