"""What spouts and bolts have in common."""

from __future__ import annotations

from typing import Any

from .._pystorm import pystorm

StormHandler = pystorm.component.StormHandler


class Component(pystorm.Component):
    """A component, with the defaults of its ``spec``."""

    outputs: Any = None
    par: Any = 1
    config: Any = None

    @classmethod
    def spec(cls, *args: Any, **kwargs: Any) -> Any:
        """Describe the component's place in a topology."""
        raise TypeError(f"{cls.__name__} cannot be in a topology: derive it from Bolt or Spout")


def launch_of(cls: type[Component]) -> dict[str, Any]:
    """Return the arguments of a spec that a Python class supplies itself."""
    return {"command": "streamparse_run", "script": f"{cls.__module__}.{cls.__name__}", "outputs": cls.outputs}
