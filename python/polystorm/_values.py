"""What a tuple may hold, and how it is written as JSON."""

from __future__ import annotations

import binascii
import json
from collections.abc import Sequence
from typing import Any

MAX_DEPTH = 64
BYTES_KEY = "$polystorm.bytes"

PLAIN = frozenset((str, int, float, bool, type(None)))
"""Types that are immutable and always encodable, so an emit need not look inside."""


class EmitError(ValueError, TypeError):
    """An emit does not fit the component's streams, or holds a value that JSON would change."""


def copy_of(values: Sequence[Any]) -> list[Any]:
    """Return a frozen copy of what was passed to emit."""
    if not isinstance(values, (list, tuple)):
        raise EmitError(f"emit takes a list of values, not {type(values).__name__}: write emit([value])")
    for value in values:
        if type(value) not in PLAIN:
            return freeze(values)
    return [*values]


def freeze(values: Sequence[Any]) -> list[Any]:
    """Return an encodable copy of values.

    Encoding waits for a whole frame. Copying now makes a bad value raise at the
    emit, and leaves the caller free to change its own.
    """
    return [v if type(v) in PLAIN else _freeze(v, 1) for v in values]


def _freeze(value: Any, depth: int) -> Any:
    if isinstance(value, (str, int, float)):
        return value
    if depth > MAX_DEPTH:
        raise EmitError(f"a value is nested more than {MAX_DEPTH} levels deep, or contains itself")
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise EmitError(f"cannot emit a dict with the key {key!r:.60}: make its keys strings")
        return {k: v if type(v) in PLAIN else _freeze(v, depth + 1) for k, v in value.items()}
    if isinstance(value, (list, tuple)):
        return [v if type(v) in PLAIN else _freeze(v, depth + 1) for v in value]
    if isinstance(value, (bytes, bytearray, memoryview)):
        return {BYTES_KEY: binascii.b2a_base64(bytes(value), newline=False).decode()}
    raise EmitError(
        f"cannot emit {value!r:.60}, of type {type(value).__name__}: "
        "convert it to str, int, float, bool, None, bytes, list or dict"
    )


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_ESCAPED = bytes(range(32)) + b'"\\'


def encode(value: Any) -> bytes:
    """Return the JSON text of a frozen value."""
    # A lone surrogate has no UTF-8, and Python's escape for it is also JSON's.
    return _encode(value).encode("utf-8", "backslashreplace")


def encode_values(values: list[Any]) -> bytes:
    """Like encode, but four times as fast for strings that need no escapes."""
    try:
        text = '","'.join(values).encode()
    except (TypeError, UnicodeError):
        return encode(values)
    if len(text) - len(text.translate(None, _ESCAPED)) != 2 * (len(values) - 1):
        return encode(values)
    return b'["%b"]' % text


def estimate_size(values: list[Any]) -> int:
    """Guess the length of values' strings from a sample, whose stride is a prime to reach every field."""
    return 61 * sum([len(value) for value in values[60::61] if type(value) is str])


def thaw(values: list[Any]) -> list[Any]:
    """Return frozen values as a bolt would receive them."""
    return list(decode(_encode(values)))


def _revive(members: dict[str, Any]) -> Any:
    text = members.get(BYTES_KEY)
    if type(text) is str and len(members) == 1:
        try:
            return binascii.a2b_base64(text)
        except ValueError:
            pass
    return members


_decode = json.JSONDecoder().decode
_decode_with_bytes = json.JSONDecoder(object_hook=_revive).decode


def decode(text: str) -> Any:
    """Return the value of JSON text."""
    return _decode_with_bytes(text) if "$" in text and BYTES_KEY in text else _decode(text)
