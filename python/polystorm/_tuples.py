"""A bolt's inputs: single tuples, and the batches they arrive in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat, starmap
from operator import itemgetter
from typing import Any, ClassVar, overload

from ._report import Runs, add_run

TICK_ID = -1
"""The id of every tick. A tick belongs to no tree, so the host never hears of it."""


class Values(tuple[Any, ...]):
    """A tuple's values, by position or, like a named tuple's, as attributes."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]] = ()

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(_no_field(name, self._fields))

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_values, (self._fields, tuple(self))


class Tuple:
    """One input. Its values are ``tup.values[0]``, ``tup.values.word`` or ``tup["word"]``."""

    # Whatever a stream's tuples share is kept on a subclass, which makes each one cheaper.
    __slots__ = ("id", "values")
    id: int
    values: Values
    component: ClassVar[str]
    stream: ClassVar[str]
    task: ClassVar[int]
    fields: ClassVar[tuple[str, ...]]

    def __getitem__(self, field: str | int) -> Any:
        return self.values[_position(field, self.fields)]

    def __repr__(self) -> str:
        return (
            f"Tuple(id={self.id}, component={self.component!r}, stream={self.stream!r}, "
            f"task={self.task}, values={self.values!r})"
        )


class Origin:
    """One stream of one task."""

    def __init__(self, component: str, stream: str, task: int, fields: Iterable[str]) -> None:
        self.fields = tuple(fields)
        shared = {"component": component, "stream": stream, "task": task, "fields": self.fields}
        self.tuple_class: type[Tuple] = type("Tuple", (Tuple,), {"__slots__": (), **shared})
        self.values_class = _values_class(self.fields)


class Batch(Sequence[Tuple]):
    """The tuples that were waiting for a bolt, all from one stream of one task."""

    def __init__(self, origin: Origin, first: int, count: int, values: list[Any]) -> None:
        self._origin, self._values = origin, values
        self._ids = range(first, first + count)

    @property
    def component(self) -> str:
        """The component that emitted the tuples."""
        return self._origin.tuple_class.component

    @property
    def stream(self) -> str:
        """The stream they came on."""
        return self._origin.tuple_class.stream

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of each tuple's values."""
        return self._origin.fields

    def column(self, field: str | int) -> list[Any]:
        """Return one field's value from every tuple. It is far faster than iterating."""
        arity = len(self.fields)
        return self._values[range(arity)[_position(field, self.fields)] :: arity]

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Tuple]:
        tup: Tuple
        for tup, tup.id, tup.values in self._parts():
            yield tup

    @overload
    def __getitem__(self, index: int) -> Tuple: ...
    @overload
    def __getitem__(self, index: slice) -> list[Tuple]: ...
    def __getitem__(self, index: int | slice) -> Tuple | list[Tuple]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        tup, arity = self._origin.tuple_class(), len(self.fields)
        tup.id = self._ids[index]
        start = (tup.id - self._ids.start) * arity
        tup.values = self._origin.values_class(self._values[start : start + arity])
        return tup

    def _parts(self) -> Iterator[tuple[Tuple, int, Values]]:
        """Yield a blank Tuple with its id and values, running no Python code to do so."""
        blanks = starmap(self._origin.tuple_class, repeat(()))
        return zip(blanks, self._ids, map(self._origin.values_class, self._rows()), strict=False)

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        """Yield each tuple's values. If it has none, there is no end to them."""
        arity = len(self.fields)
        return zip(*[iter(self._values)] * arity, strict=False) if arity else repeat(())


def id_runs(tuples: Iterable[Tuple | int]) -> Runs:
    """Return the ids of tuples, which may be given as ids. Ticks are left out."""
    if type(tuples) is not list:
        if type(tuples) is Batch:
            return [tuples._ids.start, len(tuples)]
        if isinstance(tuples, Tuple):  # iterating would take its values for ids
            raise TypeError("anchors takes a list of tuples: write anchors=[tup]")
    elif len(tuples) == 1 and isinstance(only := tuples[0], Tuple) and only.id != TICK_ID:
        return [only.id, 1]
    runs: Runs = []
    for tup in tuples:
        if (id_ := id_of(tup)) != TICK_ID:
            add_run(runs, id_, 1)
    return runs


def id_of(tup: Tuple | int) -> int:
    """Return the id of a tuple, which may be given as its id."""
    if isinstance(tup, Tuple):
        return tup.id
    if type(tup) is not int or not TICK_ID <= tup < 1 << 53:
        raise TypeError(f"expected an input Tuple or its id, not {tup!r:.60}")
    return tup


_values_classes: dict[tuple[str, ...], type[Values]] = {}


def _values_class(fields: tuple[str, ...]) -> type[Values]:
    if fields not in _values_classes:
        getters = {
            name: property(itemgetter(i))
            for i, name in enumerate(fields)
            if not name.startswith("__") and name not in ("_fields", "_asdict")
        }
        _values_classes[fields] = type("Values", (Values,), {**getters, "__slots__": (), "_fields": fields})
    return _values_classes[fields]


def _restore_values(fields: tuple[str, ...], values: tuple[Any, ...]) -> Values:
    return _values_class(fields)(values)


def _position(field: str | int, fields: tuple[str, ...]) -> int:
    if not isinstance(field, str):
        return field
    try:
        return fields.index(field)
    except ValueError:
        raise KeyError(_no_field(field, fields)) from None


def _no_field(name: str, fields: tuple[str, ...]) -> str:
    return f"the tuple has no field {name!r}, only: {', '.join(fields)}"
