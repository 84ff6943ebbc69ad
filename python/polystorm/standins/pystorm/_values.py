"""Encodes values by the rules of simplejson, as pystorm sets it up, without needing it."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Sequence
from typing import Any

from polystorm._values import PLAIN, EmitError, Encoded, decode_plain, encode, encoder, tag_bytes

UNENCODABLE = (TypeError, ValueError, RecursionError)


def freeze(values: Sequence[Any], binary: bool) -> list[Any]:
    """Return an encodable copy of values, or raise one of UNENCODABLE. If binary, bytes stay bytes."""
    return [value if type(value) in PLAIN else _encoded(value, binary) for value in values]


def as_returned(tup_id: Any) -> Any:
    """Return a spout's id as it would be after a trip to the host and back, if it could make one."""
    with contextlib.suppress(*UNENCODABLE):
        return decode_plain(_encoded(tup_id, binary=False).decode())
    return tup_id


def _unknown(value: Any) -> Any:
    raise EmitError(f"it holds {value!r:.60}, of type {type(value).__name__}, which JSON lacks: convert it")


_encode_standard = encoder(_unknown)


def _encoded(value: Any, binary: bool) -> Encoded:
    try:
        return Encoded(_encode_standard(value))
    except TypeError:
        return Encoded(encode(_standardize(value, binary)))


def _standardize(value: Any, binary: bool) -> Any:
    """Replace what simplejson knows and the standard library does not."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, dict):
        return {_key(key): _standardize(member, binary) for key, member in value.items()}
    if isinstance(value, (list, tuple)):
        return [_standardize(item, binary) for item in value]
    if isinstance(value, bytes):
        return tag_bytes(value) if binary else value.decode()
    if _is_decimal(value):
        return Encoded(str(value).encode()) if value.is_finite() else float(value)
    return _unknown(value)


def _key(key: Any) -> Any:
    if isinstance(key, bytes):
        return key.decode()
    return str(key) if _is_decimal(key) else key


def _is_decimal(value: object) -> bool:
    # The module is slow to import, and whoever made a Decimal has imported it.
    return "decimal" in sys.modules and isinstance(value, sys.modules["decimal"].Decimal)
