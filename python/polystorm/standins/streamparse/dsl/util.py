"""Arguments for Java constructors."""

from __future__ import annotations

from ..thrift import JavaObjectArg

# bool comes before int, of which it is a subclass.
_MEMBERS = {bool: "bool_arg", int: "long_arg", bytes: "binary_arg", str: "string_arg", float: "double_arg"}


def to_java_arg(arg: object) -> JavaObjectArg:
    """Wrap a value in the member of the union that suits its type."""
    for kind, member in _MEMBERS.items():
        if isinstance(arg, kind):
            return JavaObjectArg(**{member: arg})
    raise TypeError(f"a Java constructor takes a bool, int, float, str or bytes, not {arg!r}")
