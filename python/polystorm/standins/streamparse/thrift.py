"""The records of Storm's Thrift interface that a topology is made of, as plain data with no wire format."""

from __future__ import annotations

from typing import Any, ClassVar


class _Record:
    """Named members that default to None, given by position or by name."""

    _members: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        # Dataclasses would do, but every component imports this and they are slow to load.
        cls._members += tuple(cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        if len(values) > len(self._members) or not named.keys() <= set(self._members):
            raise TypeError(f"{type(self).__name__} takes only: {', '.join(self._members) or 'nothing'}")
        vars(self).update(dict.fromkeys(self._members), **dict(zip(self._members, values, strict=False)), **named)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class NullStruct(_Record):
    """Marks the member of a union that is chosen but has no content."""


class JavaObjectArg(_Record):
    int_arg: int | None
    long_arg: int | None
    string_arg: str | None
    bool_arg: bool | None
    binary_arg: bytes | None
    double_arg: float | None


class JavaObject(_Record):
    full_class_name: str
    args_list: list[JavaObjectArg]


class GlobalStreamId(_Record):
    componentId: Any
    """A component's name, or its spec until the topology has named it."""
    streamId: str


class Grouping(_Record):
    """Exactly one member is set. No fields at all means the global grouping."""

    fields: list[str] | None
    shuffle: NullStruct | None
    all: NullStruct | None
    none: NullStruct | None
    direct: NullStruct | None
    custom_object: JavaObject | None
    custom_serialized: bytes | None
    local_or_shuffle: NullStruct | None


class StreamInfo(_Record):
    output_fields: list[str]
    direct: bool


class ShellComponent(_Record):
    execution_command: str
    script: str


class ComponentObject(_Record):
    serialized_java: bytes | None
    shell: ShellComponent | None
    java_object: JavaObject | None


class ComponentCommon(_Record):
    inputs: dict[GlobalStreamId, Grouping]
    streams: dict[str, StreamInfo]
    parallelism_hint: int | dict[str, int]
    json_conf: str


class SpoutSpec(_Record):
    spout_object: ComponentObject
    common: ComponentCommon


class Bolt(_Record):
    bolt_object: ComponentObject
    common: ComponentCommon


class StormTopology(_Record):
    spouts: dict[str, SpoutSpec]
    bolts: dict[str, Bolt]
    state_spouts: dict[str, Any]
