"""Topologies written in Python. The keywords are the keys of a topology file, and the host judges them."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, NoReturn, Protocol

from .bolt import BoltBase
from .spout import Spout

__all__ = ["Input", "Topology"]

Grouping = Literal["shuffle", "fields", "partial-key", "all", "global", "direct", "none", "local-or-shuffle", "local"]
Outputs = Sequence[str] | Mapping[str, Sequence[str]]
Argv = Sequence[str | os.PathLike[str]]


class Runnable(Protocol):
    """A spout or bolt, on this SDK or on any other multilang library."""

    def run(self) -> object: ...


class Input:
    """A stream for a bolt to read, and how its tuples are shared among the bolt's tasks.

    ``Topology.spout`` and ``Topology.bolt`` return one for the new component's default
    stream, shuffled. ``Input("name")`` does the same for a component yet to be added.
    Each method returns a new input.
    """

    def __init__(self, component: str) -> None:
        self._keys: dict[str, object] = {"from": component}

    def stream(self, name: str) -> Input:
        """Read the stream of this name."""
        return self._with(stream=name)

    def fields(self, *names: str) -> Input:
        """Send tuples that agree in these fields to the same task."""
        return self._with(fields=names)

    def grouping(self, name: Grouping) -> Input:
        """Choose the tasks in this way."""
        return self._with(grouping=name)

    def _with(self, **keys: object) -> Input:
        other = Input("")
        other._keys = self._keys | keys
        return other


class Topology:
    """A graph of spouts and bolts, for ``polystorm run`` to start.

    The script runs once to describe the graph, and again in each process of a
    component that it defines, so it must build the same graph every time.
    """

    def __init__(self, name: str | None = None, *, config: Mapping[str, object] | None = None) -> None:
        self._graph = _plain("the topology", {"name": name, "config": config, "spouts": {}, "bolts": {}})
        self._place = _caller(depth=1)
        self._places: dict[str, dict[str, Any]] = {}
        self._components: dict[str, type[Runnable] | Runnable] = {}

    def spout(
        self,
        name: str,
        component: type[Runnable] | Runnable | None = None,
        /,
        *,
        run: Argv | None = None,
        use: str | None = None,
        outputs: Outputs | None = None,
        parallelism: int | None = None,
        env: Mapping[str, object] | None = None,
        config: Mapping[str, object] | None = None,
        activate: bool | None = None,
        accelerate: bool | None = None,
        **options: object,
    ) -> Input:
        """Add a spout: a class or instance, a program to ``run``, or a built-in to ``use`` with its options."""
        if _is_a(component, BoltBase):
            raise TypeError(f"spout {name!r} is given a bolt; add it with bolt()")
        keys: dict[str, object] = {"run": run, "use": use, "env": env, "config": config}
        keys |= {"outputs": outputs, "parallelism": parallelism}
        keys |= {"activate": activate, "accelerate": accelerate}
        return self._add("spout", name, component, keys | options)

    def bolt(
        self,
        name: str,
        component: type[Runnable] | Runnable | None = None,
        /,
        *,
        inputs: Sequence[Input | str | Mapping[str, object]] | None = None,
        run: Argv | None = None,
        use: str | None = None,
        outputs: Outputs | None = None,
        parallelism: int | None = None,
        env: Mapping[str, object] | None = None,
        config: Mapping[str, object] | None = None,
        tick: str | timedelta | None = None,
        stateless: bool | None = None,
        accelerate: bool | None = None,
        **options: object,
    ) -> Input:
        """Add a bolt: a class or instance, a program to ``run``, or a built-in to ``use`` with its options."""
        if _is_a(component, Spout):
            raise TypeError(f"bolt {name!r} is given a spout; add it with spout()")
        keys: dict[str, object] = {"run": run, "use": use, "env": env, "config": config}
        keys |= {"outputs": outputs, "parallelism": parallelism}
        keys |= {"inputs": inputs, "tick": tick, "stateless": stateless, "accelerate": accelerate}
        return self._add("bolt", name, component, keys | options)

    def run(self) -> NoReturn:
        """Describe the graph, or serve as one of its components, whichever the host asks for. Then exit."""
        if path := os.environ.pop("POLYSTORM_DESCRIBE", None):
            self._describe(path)
        elif name := os.environ.pop("POLYSTORM_COMPONENT", None):
            self._serve(name)
        else:
            sys.exit(f"this file is a topology; start it with: polystorm run {sys.argv[0]}")
        sys.exit(0)

    def _add(self, kind: str, name: str, component: type[Runnable] | Runnable | None, keys: dict[str, object]) -> Input:
        if not isinstance(name, str):
            raise TypeError(f"a {kind}'s name comes first, and is a string, not {name!r}")
        owner = f"{kind} {name!r}"
        if first := self._places.get(name):
            raise ValueError(f"{owner} has the name of the component from {first['file']}:{first['line']}; rename one")
        entry = _plain(owner, keys)
        if component is not None:
            if not callable(getattr(component, "run", None)):
                raise TypeError(f"{owner} is given {component!r}, which has no run(); pass a {kind} class or instance")
            if "run" in entry or "use" in entry:
                raise TypeError(f"{owner} is given both a component and run or use; keep one of them")
            entry["run"] = ["python3", os.path.basename(sys.argv[0])]
            if isinstance(entry.setdefault("env", {}), dict):  # the host reports anything else
                entry["env"]["POLYSTORM_COMPONENT"] = name
            self._components[name] = component
        self._graph[f"{kind}s"][name] = entry
        self._places[name] = _caller(depth=2)
        return Input(name)

    def _describe(self, path: str) -> None:
        with open(path, "w", encoding="utf-8") as file:
            json.dump({"topology": self._graph, "place": self._place, "places": self._places}, file)
        # A thread that the script has started must not keep the host waiting.
        deadline = threading.Timer(1, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    def _serve(self, name: str) -> None:
        if name not in self._components:
            sys.exit(f"this time the script has not defined {name!r}; it must build the same topology on every run")
        component = self._components[name]
        (component() if isinstance(component, type) else component).run()


def _is_a(component: object, base: type) -> bool:
    return issubclass(component if isinstance(component, type) else type(component), base)


def _caller(depth: int) -> dict[str, Any]:
    frame = sys._getframe(depth + 1)
    return {"file": frame.f_code.co_filename, "line": frame.f_lineno}


def _plain(owner: str, keys: Mapping[str, object]) -> dict[str, Any]:
    """Copy the keys that are set as JSON holds them, now, so that a bad value is blamed on the line that gave it."""
    plain = {}
    for key, value in keys.items():
        if value is not None:
            try:
                plain[key] = json.loads(json.dumps(value, default=_simplify, allow_nan=False))
            except (TypeError, ValueError) as error:
                raise TypeError(f"{owner}: {key} takes only what JSON can hold: {error}") from None
    return plain


def _simplify(value: object) -> object:
    if isinstance(value, Input):
        return value._keys
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f}s"
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{value!r:.60} is a {type(value).__name__}")
