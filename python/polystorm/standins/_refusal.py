"""Refuses components that need the message-by-message internals of an original library."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any, NoReturn

from ._runner import RUNNER

_LIBRARIES = ("storm", "pystorm", "streamparse", "polystorm")

LACKING_ATTRIBUTES: set[str] = set()
"""The names that any class has marked as lacking."""


def refuse(library: str, problems: Iterable[str]) -> NoReturn:
    """Explain and exit, in a way that no handler of the user's can swallow."""
    reason = (
        f"{'; '.join(problems)}, which polystorm's stand-in for {library} cannot honour: "
        f"give the project the real {library}, and run this component without accelerate"
    )
    print(reason, file=sys.stderr, flush=True)
    RUNNER.abort(reason)  # a restart would meet the same code
    os._exit(1)


class Lacking:
    """Takes the place of a function, method or attribute that a stand-in lacks."""

    def __init__(self, library: str, name: str = "") -> None:
        self.library, self.name = library, name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        LACKING_ATTRIBUTES.add(name)

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._refuse()

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # introspection, which is no use of it
            raise AttributeError(name)
        self._refuse()

    def _refuse(self) -> NoReturn:
        code = sys._getframe(2).f_code
        refuse(self.library, [f"{getattr(code, 'co_qualname', code.co_name)} uses {self.name}"])


def uses(component: object, names: Collection[str], owns: Callable[[str, Any], bool]) -> Iterator[str]:
    """Describe each use of names by a component's methods, or by the functions that those name.

    ``producer.send_message`` is no such use, so an attribute counts only if ``owns``
    accepts the name before its dot, given with that name's global value. A use that
    this cannot see is refused when it happens.
    """
    waiting, seen = [member for cls in type(component).__mro__ for member in vars(cls).values()], set()
    while waiting:
        function = waiting.pop()
        if type(function) in (staticmethod, classmethod):  # isinstance would wake a lazy proxy
            function = function.__func__
        if type(function) is not FunctionType or function in seen:
            continue
        seen.add(function)
        if function.__globals__.get("__name__", "").partition(".")[0] in _LIBRARIES:
            continue
        waiting.append(getattr(function, "__wrapped__", None))
        for code in _with_inner(function.__code__):
            values = [function.__globals__.get(name) for name in code.co_names]
            waiting += values
            used = {value.name for value in values if type(value) is Lacking}
            if any(name in names for name in code.co_names):
                used.update(
                    name
                    for owner, name in _attributes(code)
                    if name in names and owns(owner, function.__globals__.get(owner))
                )
            yield from (f"{function.__qualname__} uses {name}" for name in sorted(used))


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _attributes(code: CodeType) -> Iterator[tuple[str, str]]:
    """Yield the two names of each ``owner.attribute``."""
    import dis  # it is slow to import, and seldom needed

    owner = None
    for step in dis.get_instructions(code):
        if isinstance(owner, str) and step.opname.endswith(("_ATTR", "_METHOD")):
            yield owner, step.argval
        if step.opname != "EXTENDED_ARG":  # one instruction may load two names
            owner = step.argval[-1] if isinstance(step.argval, tuple) and step.argval else step.argval
