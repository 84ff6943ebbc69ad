"""The list that ``storm.emit`` returns."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._runner import RUNNER


class TaskIds(list[int]):
    """The tasks that a tuple went to. Few callers look, so the host is asked only when one does."""

    __slots__ = ("number",)
    number: int | None
    """Which of this process's emits it was, until the answer is here."""

    def __radd__(self, other: list[int]) -> list[int]:
        return other + self.copy()

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (self.copy(),)

    def _fetch(self) -> None:
        if self.number is not None:
            tasks = RUNNER.driver.tasks_of(self.number)
            if tasks == [-1]:
                raise LookupError("the host has forgotten where this tuple went: read the result of emit sooner")
            list.__init__(self, tasks)
            self.number = None


def _fetching_first(method: Callable[..., Any]) -> Callable[..., Any]:
    def fetching(*arguments: Any, **options: Any) -> Any:
        for argument in arguments:
            if isinstance(argument, TaskIds):
                argument._fetch()
        return method(*arguments, **options)

    return fetching


for _name, _method in vars(list).items():
    if callable(_method) and _name not in ("__new__", "__init__", "__getattribute__", "__class_getitem__"):
        setattr(TaskIds, _name, _fetching_first(_method))
