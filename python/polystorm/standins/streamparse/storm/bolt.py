"""Bolts."""

from __future__ import annotations

from typing import Any

from .._pystorm import pystorm
from ..dsl.bolt import JavaBoltSpec, ShellBoltSpec
from .component import Component, launch_of


class JavaBolt(Component):
    """A bolt that needs a JVM."""

    @classmethod
    def spec(
        cls,
        name: str | None = None,
        serialized_java: bytes | None = None,
        full_class_name: str | None = None,
        args_list: Any = None,
        inputs: Any = None,
        par: Any = 1,
        config: Any = None,
        outputs: Any = None,
    ) -> Any:
        java: Any = {"serialized_java": serialized_java, "full_class_name": full_class_name, "args_list": args_list}
        return JavaBoltSpec(cls, name=name, inputs=inputs, par=par, config=config, outputs=outputs, **java)


class ShellBolt(Component):
    """A bolt in any language."""

    @classmethod
    def spec(
        cls,
        name: str | None = None,
        command: str | None = None,
        script: str | None = None,
        inputs: Any = None,
        par: Any = None,
        config: Any = None,
        outputs: Any = None,
    ) -> Any:
        return ShellBoltSpec(
            cls, name=name, command=command, script=script, inputs=inputs, par=par, config=config, outputs=outputs
        )


class Bolt(pystorm.Bolt, ShellBolt):
    """A bolt that handles tuples one by one."""

    @classmethod
    def spec(cls, name: str | None = None, inputs: Any = None, par: Any = None, config: Any = None) -> Any:  # type: ignore[override]
        return ShellBoltSpec(cls, name=name, inputs=inputs, par=par, config=config, **launch_of(cls))


class BatchingBolt(pystorm.BatchingBolt, Bolt):
    """A bolt that handles groups of tuples as ticks come."""


class TicklessBatchingBolt(pystorm.TicklessBatchingBolt, BatchingBolt):
    """A batching bolt that goes by the clock."""
