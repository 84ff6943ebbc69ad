"""Specs: what a topology says of each of its components."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from .. import thrift
from .stream import Grouping, Stream
from .util import to_java_arg


class ComponentSpec:
    """A component's place in a topology. ``par``, ``config`` and ``outputs`` fall back on its class if None."""

    component_object: thrift.ComponentObject

    def __init__(
        self,
        component_cls: Any,
        name: str | None = None,
        inputs: object = None,
        par: object = 1,
        config: object = None,
        outputs: object = None,
    ) -> None:
        self.component_cls, self.name = component_cls, name
        self.par = _parallelism(component_cls.par if par is None else par)
        self.config = _config(component_cls.config if config is None else config)
        self.outputs = _streams(component_cls.outputs if outputs is None else outputs)
        self.inputs = _subscriptions(inputs)
        self.common = thrift.ComponentCommon(self.inputs, self.outputs, self.par, self.config)

    def __getitem__(self, stream: str) -> thrift.GlobalStreamId:
        """Name one of the component's streams, for another's ``inputs``."""
        if stream not in self.outputs:
            declared = ", ".join(self.outputs) or "none"
            raise KeyError(f"{self!r} has no stream {stream!r} (its streams: {declared}); add it to outputs")
        return thrift.GlobalStreamId(self.name or self, stream)

    def __repr__(self) -> str:
        return f"{self.component_cls.__name__}.spec({f'name={self.name!r}' if self.name else ''})"


class ShellComponentSpec(ComponentSpec):
    """The spec of a multilang program."""

    def __init__(
        self,
        component_cls: Any,
        name: str | None = None,
        command: str | None = None,
        script: str | None = None,
        inputs: object = None,
        par: object = 1,
        config: object = None,
        outputs: object = None,
    ) -> None:
        super().__init__(component_cls, name, inputs, par, config, outputs)
        if not command:
            raise ValueError("a shell component needs a command, such as command='ruby'")
        if script is None:
            raise TypeError("a shell component needs a script; give script='' if its command takes no argument")
        self.component_object = thrift.ComponentObject(shell=thrift.ShellComponent(command, script))


class JavaComponentSpec(ComponentSpec):
    """The spec of a Java component. It exists so that the loader can refuse every one by name."""

    def __init__(
        self,
        component_cls: Any,
        name: str | None = None,
        serialized_java: bytes | None = None,
        full_class_name: str | None = None,
        args_list: Iterable[object] | None = None,
        inputs: object = None,
        par: object = 1,
        config: object = None,
        outputs: object = None,
    ) -> None:
        super().__init__(component_cls, name, inputs, par, config, outputs)
        if isinstance(serialized_java, bytes):
            self.component_object = thrift.ComponentObject(serialized_java=serialized_java)
        elif serialized_java is not None:
            raise TypeError(f"serialized_java is bytes, not {serialized_java!r}")
        elif not full_class_name:
            raise ValueError("a Java component needs full_class_name or serialized_java")
        elif args_list is None:
            raise TypeError("a Java component needs args_list, which may be empty")
        else:
            java_object = thrift.JavaObject(full_class_name, [to_java_arg(arg) for arg in args_list])
            self.component_object = thrift.ComponentObject(java_object=java_object)


def _parallelism(par: Any) -> Any:
    for environment, tasks in par.items() if isinstance(par, dict) else [("", par)]:
        if not isinstance(environment, str) or not isinstance(tasks, int):
            raise TypeError(f"par is an integer, or a dict from environments' names to integers, not {par!r}")
        if tasks < 1:
            raise ValueError(f"par is {par!r}, but a component needs at least one task")
    return par


def _config(config: object) -> str:
    if not isinstance(config, dict | None):
        raise TypeError(f"config is a dict, not {config!r}")
    return json.dumps(config or {})


def _streams(outputs: object) -> dict[str, thrift.StreamInfo]:
    if not isinstance(outputs, list | tuple | None):
        raise TypeError(f"outputs is a list of field names or of Streams, not {outputs!r}")
    streams = {}
    for output in outputs or ():
        if isinstance(output, Stream):
            streams[output.name] = thrift.StreamInfo(output.fields, output.direct)
        elif isinstance(output, str):
            streams.setdefault("default", thrift.StreamInfo([], False)).output_fields.append(output)
        else:
            raise TypeError(f"an entry of outputs is a field's name or a Stream, not {output!r}")
    return streams


def _subscriptions(inputs: object) -> dict[thrift.GlobalStreamId, thrift.Grouping]:
    if isinstance(inputs, dict):
        for grouping in inputs.values():
            if not isinstance(grouping, thrift.Grouping):
                raise TypeError(f"a dict of inputs gives each a grouping, such as Grouping.SHUFFLE, not {grouping!r}")
        return {_stream_id(source): grouping for source, grouping in inputs.items()}
    if isinstance(inputs, ComponentSpec):
        inputs = [inputs]
    if not isinstance(inputs, list | tuple | None):
        raise TypeError(f"inputs is a spec, a list or a dict, not {inputs!r}")
    return {_stream_id(source): _implied_grouping(source) for source in inputs or ()}


def _stream_id(source: object) -> thrift.GlobalStreamId:
    if isinstance(source, ComponentSpec):
        return source["default"]
    if not isinstance(source, thrift.GlobalStreamId):
        raise TypeError(f"an input is a spec, or a stream of one as in words['rare'], not {source!r}")
    return source


def _implied_grouping(source: object) -> thrift.Grouping:
    direct = isinstance(source, ComponentSpec) and source.outputs["default"].direct
    return Grouping.DIRECT if direct else Grouping.SHUFFLE
