"""What the two hosts have in common."""

import ast
import inspect
import os
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from probe import records

TESTS = Path(__file__).parents[1]
SDK = TESTS.parent
PYTHON = os.environ.get("POLYSTORM_TEST_PYTHON", sys.executable)

# Tasks are numbered in the order of their components' names: feed, main, sink.
FEED_TASK, MAIN_TASK, SINK_TASKS = 1, 2, [3, 4]


@dataclass
class Setup:
    """The topology around the component under test, which is named main."""

    fields: Sequence[str] = ("word",)
    """The fields of a bolt's input."""
    outputs: dict[str, list[str]] = field(default_factory=lambda: {"default": ["word"]})
    """Its streams. The sink reads all but the unread ones, and one named "direct" directly."""
    unread: Sequence[str] = ()
    conf: dict[str, Any] = field(default_factory=dict)
    tick: float | None = None
    env: dict[str, str] = field(default_factory=dict)
    loses: bool = False
    """Whether untracked tuples fail, for which ``polystorm run`` exits with 3."""
    status: int = 0
    """The exit status to expect: of ``polystorm run``, or on Storm of the component."""
    warnings: bool = False
    """Whether ``polystorm run`` may warn. It does for a double ack or a late anchor."""


@dataclass
class Result:
    deliveries: list[tuple[str, list[Any], int]]
    """The stream, values and task of each tuple that reached the sink."""
    acked: list[int]
    failed: list[int]
    """The positions of a bolt's inputs, by how their trees ended."""
    notes: list[Any]
    log: str

    @property
    def rows(self) -> list[list[Any]]:
        return [values for _, values, _ in self.deliveries]

    @property
    def words(self) -> list[Any]:
        return [values[0] for values in self.rows]


class Host:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run_bolt(self, bolt: type, inputs: Iterable[Any], **setup: Any) -> Result:
        """Run a bolt until its inputs are finished. Each is a list of values, or one bare value."""
        rows = [row if isinstance(row, list) else [row] for row in inputs]
        return self._run_bolt(self.script(bolt), rows, Setup(**setup))

    def run_spout(self, spout: type, tuples: int = 0, **setup: Any) -> Result:
        """Run a spout until it finishes or, as Storm has no such thing, has emitted that many tuples."""
        return self._run_spout(self.script(spout), tuples, Setup(**setup))

    def _run_bolt(self, command: list[str], rows: list[list[Any]], setup: Setup) -> Result:
        raise NotImplementedError

    def _run_spout(self, command: list[str], tuples: int, setup: Setup) -> Result:
        raise NotImplementedError

    def script(self, component: type) -> list[str]:
        """Write a component's script, and return the command that runs it."""
        module = ast.parse(Path(inspect.getfile(component)).read_text())
        imports = [ast.unparse(node) for node in module.body if _is_for_components(node)]
        source = textwrap.dedent(inspect.getsource(component))
        path = self.folder / f"{component.__name__}.py"
        path.write_text("\n".join([*imports, source, f"{component.__name__}().run()\n"]))
        return [PYTHON, path.name]

    def _result(self, verdicts: Iterable[tuple[int, bool]], log: str) -> Result:
        verdicts = sorted(verdicts)
        return Result(
            deliveries=records(self.folder / "deliveries"),
            acked=[position for position, acked in verdicts if acked],
            failed=[position for position, acked in verdicts if not acked],
            notes=records(self.folder / "notes"),
            log=log,
        )


def environment(setup: Setup, *search_path: Path) -> dict[str, str]:
    """Return the environment for a host's children, without the settings for Python that this process has."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return {**inherited, "PYTHONPATH": os.pathsep.join(map(str, search_path)), **setup.env}


def _is_for_components(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.level == 0 and node.module != "harness"
    return isinstance(node, ast.Import) and node.names[0].name != "pytest"
