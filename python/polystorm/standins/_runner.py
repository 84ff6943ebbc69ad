"""Connects the one component of this process to its host.

A stand-in's classes do not descend from the SDK's, or a method that happened to be
named ``cleanup`` or ``finish`` would take on a meaning.
"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from .._channel import Channel, HostGone
from .._component import Component, check_hooks, check_role
from .._dialects import Dialect
from .._driver import Driver, Lane
from .._values import decode, decode_plain

LANE = Lane()
"""The driver's lane. A global is the quickest thing for an emit to reach."""


class Plan(NamedTuple):
    """How to run a component."""

    component: Any
    is_bolt: bool
    driver: Callable[[Any, Dialect, dict[str, Any], dict[str, Any]], Driver]
    initialize: Callable[[dict[str, Any], dict[str, Any]], None]
    check: Callable[[], None]
    """Refuses a component that needs what the stand-in lacks."""
    remember_tasks: bool = False
    binary: bool = False
    """Whether binary values arrive as bytes."""


class _Runner(Component):
    _plan: Plan

    @property
    def driver(self) -> Any:
        """The driver that the plan made."""
        return self._polystorm_driver

    def follow(self, plan: Plan) -> None:
        """Serve the host until the topology ends."""
        self._plan = plan
        self.run()

    def initialize(self, storm_conf: dict[str, Any], context: dict[str, Any]) -> None:
        self._plan.initialize(storm_conf, context)

    def metric(self, name: str, value: object) -> None:
        """Add to a counter. The host judges what is not a number, as it does for the originals."""
        if isinstance(value, (int, float)):
            self.report_metric(name, value)
        else:
            self.driver.dialect.measure(str(name), None if value is None else str(value), gauge=False)

    def abort(self, reason: str) -> None:
        """Stop the run, if this process is connected to one."""
        if isinstance(self.driver, Driver):
            with contextlib.suppress(HostGone):
                self.driver.dialect.abort(reason)

    def _disconnect(self) -> None:
        super()._disconnect()
        LANE.close()
        LANE.takes_acks = False

    def _shake_hands(self, channel: Channel, **requests: Any) -> Dialect:
        channel.decode = decode if self._plan.binary else decode_plain
        dialect = super()._shake_hands(channel, remember_tasks=self._plan.remember_tasks)
        if dialect.lock_step:
            sys.exit("polystorm's stand-ins need batch frames, which this host does not offer: use the real library")
        return dialect

    def _make_driver(self, dialect: Dialect) -> Driver:
        driver = self._plan.driver(self._plan.component, dialect, self.storm_conf, self.context)
        driver.lane = LANE
        return driver

    def _route_logging(self) -> None:
        """Each library has its own way."""

    def _check_hooks(self) -> None:
        check_hooks(self._plan.component)
        self._plan.check()

    def _check_role(self) -> None:
        check_role(self._plan.component, self._plan.is_bolt, self.context)
        self._plan.check()  # initialize may have replaced something


RUNNER = _Runner()
