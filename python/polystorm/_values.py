"""What a tuple may hold, and how it is written as JSON."""

from __future__ import annotations

import binascii
import itertools
import json
import os
import re
from collections.abc import Callable, Sequence
from typing import Any

MAX_DEPTH = 64
BYTES_KEY = "$polystorm.bytes"
_BINARY = (bytes, bytearray, memoryview)


class Encoded(bytes):
    """A value's JSON, made as it was emitted."""

    __slots__ = ()


PLAIN = frozenset((str, int, float, bool, type(None), Encoded))
"""Types that are immutable and always encodable, so an emit need not look inside."""


class EmitError(ValueError, TypeError):
    """An emit does not fit the component's streams, or holds a value that JSON would change."""


def check_is_row(values: object) -> None:
    """Raise unless values is something that emit takes."""
    if not isinstance(values, (list, tuple)):
        raise EmitError(f"emit takes a list of values, not {type(values).__name__}: write emit([value])")


def copy_of(values: Sequence[Any]) -> list[Any]:
    """Return a frozen copy of what was passed to emit."""
    if type(values) is not list:
        check_is_row(values)
    for value in values:
        if type(value) not in PLAIN:
            return freeze(values)
    return [*values]


def freeze(values: Sequence[Any]) -> list[Any]:
    """Return an encodable copy of values.

    Plain values wait to be encoded with their frame. Encoding the others now makes a
    bad one raise at the emit, and leaves the caller free to change its own.
    """
    return [v if type(v) in PLAIN else _freeze(v) for v in values]


def _freeze(value: Any) -> Encoded:
    try:
        text = _encode_emitted(value)
    except (TypeError, RecursionError):
        _check(value, 1)
        raise
    # The encoder takes any depth, and quotes keys that are not strings. Its text shows when it may have.
    if _QUOTED_KEY.search(text) or (len(text) > 2 * MAX_DEPTH and text.count(b"[") + text.count(b"{") > MAX_DEPTH):
        _check(value, 1)
    return Encoded(text)


_QUOTED_KEY = re.compile(rb'":(?<=[\delNy]":)(?:(?<=\d":)|(?<=true":|null":|"NaN":|nity":)|(?<=false":))')


def _check(value: Any, depth: int) -> None:
    """Raise if a value is too deep, or has a key that is not a string."""
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise EmitError(f"cannot emit a dict with the key {key!r:.60}: make its keys strings")
        value = value.values()
    elif isinstance(value, _BINARY):
        value = ()  # it is written as an object
    elif not isinstance(value, (list, tuple)):
        return
    if depth > MAX_DEPTH:
        raise EmitError(f"a value is nested more than {MAX_DEPTH} levels deep, or contains itself")
    for member in value:
        if type(member) not in PLAIN:
            _check(member, depth + 1)


def tag_bytes(value: Any) -> dict[str, str]:
    """Return what stands for binary data in JSON, or raise if value is something else."""
    if isinstance(value, _BINARY):
        return {BYTES_KEY: binascii.b2a_base64(bytes(value), newline=False).decode()}
    raise EmitError(
        f"cannot emit {value!r:.60}, of type {type(value).__name__}: "
        "convert it to str, int, float, bool, None, bytes, list or dict"
    )


def encoder(convert: Callable[[Any], Any]) -> Callable[[Any], bytes]:
    """Return a function that writes JSON, and passes values of other types to convert."""
    # JSONEncoder builds this anew for every value, which takes longer than encoding a small one.
    make = json.encoder.c_make_encoder  # type: ignore[attr-defined]
    chunks = make(None, convert, json.encoder.encode_basestring, None, ":", ",", False, False, True)
    # A lone surrogate has no UTF-8, and Python's escape for it is also JSON's.
    return lambda value: "".join(chunks(value, 0)).encode("utf-8", "backslashreplace")


_encode_emitted = encoder(tag_bytes)
_ESCAPED = bytes(range(32)) + b'"\\'
_GAP = os.urandom(12).hex()
"""Holds the place of an Encoded value. No other string will be the same."""


def encode(value: Any) -> bytes:
    """Return the JSON text of a frozen value."""
    encoded: list[bytes] = []

    def leave_gap(text: Encoded) -> str:
        encoded.append(text)
        return _GAP

    text = encoder(leave_gap)(value)
    if not encoded:
        return text
    around = text.split(f'"{_GAP}"'.encode())
    return b"".join(itertools.chain.from_iterable(zip(around, [*encoded, b""], strict=True)))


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
    return 61 * sum([len(value) for value in values[60::61] if type(value) in (str, Encoded)])


def thaw(values: list[Any]) -> list[Any]:
    """Return frozen values as a bolt would receive them."""
    return list(decode(encode(values).decode()))


def _revive(members: dict[str, Any]) -> Any:
    text = members.get(BYTES_KEY)
    if type(text) is str and len(members) == 1:
        try:
            return binascii.a2b_base64(text)
        except ValueError:
            pass
    return members


decode_plain = json.JSONDecoder().decode
_decode_with_bytes = json.JSONDecoder(object_hook=_revive).decode


def decode(text: str) -> Any:
    """Return the value of JSON text."""
    return _decode_with_bytes(text) if "$" in text and BYTES_KEY in text else decode_plain(text)
