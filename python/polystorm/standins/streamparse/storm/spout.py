"""Spouts."""

from __future__ import annotations

from typing import Any

from .._pystorm import pystorm
from ..dsl.spout import JavaSpoutSpec, ShellSpoutSpec
from .component import Component, launch_of


class JavaSpout(Component):
    """A spout that needs a JVM."""

    @classmethod
    def spec(
        cls,
        name: str | None = None,
        serialized_java: bytes | None = None,
        full_class_name: str | None = None,
        args_list: Any = None,
        par: Any = 1,
        config: Any = None,
        outputs: Any = None,
    ) -> Any:
        java: Any = {"serialized_java": serialized_java, "full_class_name": full_class_name, "args_list": args_list}
        return JavaSpoutSpec(cls, name=name, par=par, config=config, outputs=outputs, **java)


class ShellSpout(Component):
    """A spout in any language."""

    @classmethod
    def spec(
        cls,
        name: str | None = None,
        command: str | None = None,
        script: str | None = None,
        par: Any = None,
        config: Any = None,
        outputs: Any = None,
    ) -> Any:
        return ShellSpoutSpec(cls, name=name, command=command, script=script, par=par, config=config, outputs=outputs)


class Spout(pystorm.Spout, ShellSpout):
    """A spout."""

    @classmethod
    def spec(cls, name: str | None = None, par: Any = None, config: Any = None) -> Any:  # type: ignore[override]
        return ShellSpoutSpec(cls, name=name, par=par, config=config, **launch_of(cls))


class ReliableSpout(pystorm.ReliableSpout, Spout):
    """A spout that replays what fails."""
