"""How each engine is given a program and started."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from . import install


class Engine(Protocol):
    """One side of a comparison, with its settings."""

    side: ClassVar[str]

    def command(self, folder: Path) -> list[str]:
        """Add the engine's own files to a job's folder, and return what to run there."""


@dataclass(frozen=True)
class Polystorm:
    """Runs topology.yaml. It takes no tuning, because polystorm is measured on its defaults."""

    side: ClassVar[str] = "polystorm"
    binary: Callable[[], Path] = install.polystorm
    accelerate: bool = False

    def command(self, folder: Path) -> list[str]:
        return [str(self.binary()), "run", "topology.yaml", *(["--accelerate"] if self.accelerate else [])]


@dataclass(frozen=True)
class Storm:
    """Runs a main class, with its arguments, in Storm's local mode."""

    side: ClassVar[str] = "storm"
    main: tuple[str, ...]
    config: Mapping[str, object]
    jvm_options: tuple[str, ...] = ()

    def command(self, folder: Path) -> list[str]:
        (folder / "storm.json").write_text(json.dumps(self.config, indent=2))
        scratch = folder / "storm-scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        classpath = f"{install.storm() / 'classes'}:{install.storm() / 'jars' / '*'}"
        return ["java", *self.jvm_options, f"-Djava.io.tmpdir={scratch}", "-cp", classpath, *self.main]


@dataclass(frozen=True)
class Bytewax:
    """Runs a module's dataflow in one process."""

    side: ClassVar[str] = "bytewax"
    module: str

    def command(self, folder: Path) -> list[str]:
        return ["python3", "-m", "bytewax.run", self.module]


SIDES = (Polystorm.side, Storm.side, Bytewax.side)
