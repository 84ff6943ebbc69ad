"""Streams, and the groupings by which bolts read them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .. import thrift
from .util import to_java_arg


class Stream(thrift.StreamInfo):
    """An entry of a component's ``outputs``."""

    def __init__(self, fields: Sequence[str] | None = None, name: str = "default", direct: bool = False) -> None:
        fields = [] if fields is None else fields
        if not isinstance(fields, list | tuple) or not all(isinstance(field, str) for field in fields):
            raise TypeError(f"a stream's fields are a list of strings, not {fields!r}")
        if not isinstance(name, str):
            raise TypeError(f"a stream's name is a string, not {name!r}")
        if not isinstance(direct, bool):
            raise TypeError(f"direct is True or False, not {direct!r}")
        self.fields, self.name, self.direct = list(fields), name, direct


class Grouping:
    """The ways of choosing which of a bolt's tasks get a tuple."""

    SHUFFLE = thrift.Grouping(shuffle=thrift.NullStruct())
    GLOBAL = thrift.Grouping(fields=[])
    DIRECT = thrift.Grouping(direct=thrift.NullStruct())
    ALL = thrift.Grouping(all=thrift.NullStruct())
    NONE = thrift.Grouping(none=thrift.NullStruct())
    LOCAL_OR_SHUFFLE = thrift.Grouping(local_or_shuffle=thrift.NullStruct())

    @classmethod
    def fields(cls, *fields: Any) -> thrift.Grouping:
        """Send tuples that agree in these fields to the same task. They may be given as one list."""
        names = list(fields[0] if len(fields) == 1 and isinstance(fields[0], list) else fields)
        if not names:
            raise ValueError("a fields grouping needs a field; to send everything to one task, use Grouping.GLOBAL")
        return thrift.Grouping(fields=names)

    @classmethod
    def custom_object(cls, java_class_name: str, arg_list: Iterable[object]) -> thrift.Grouping:
        """Let a Java class choose. Such a topology can be described, but not run."""
        return thrift.Grouping(custom_object=thrift.JavaObject(java_class_name, [to_java_arg(arg) for arg in arg_list]))

    @classmethod
    def custom_serialized(cls, java_serialized: bytes) -> thrift.Grouping:
        """Let a serialized Java object choose. Such a topology can be described, but not run."""
        if not isinstance(java_serialized, bytes):
            raise TypeError(f"a serialized grouping is bytes, not {java_serialized!r}")
        return thrift.Grouping(custom_serialized=java_serialized)
