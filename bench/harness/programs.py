"""The versions of the word count. Each function copies one into a job's folder."""

import shutil
from pathlib import Path

from . import install
from .paths import WORDCOUNT


def pystorm(folder: Path) -> None:
    """Components on the published pystorm package."""
    _copy(folder, "common", "pystorm_api")


def sdk(folder: Path) -> None:
    """The pystorm components, ported to our SDK by changing their import."""
    pystorm(folder)
    for source in (WORDCOUNT / "pystorm_api").glob("*.py"):
        ported = source.read_text().replace("from pystorm import", "from polystorm import")
        (folder / source.name).write_text(ported)


def sdk_batches(folder: Path) -> None:
    """The same spout, with bolts on the batch API."""
    sdk(folder)
    _copy(folder, "batch_api")


def storm_py(folder: Path) -> None:
    """Components with their own copy of Storm's storm.py."""
    _copy(folder, "common", "storm_py")
    shutil.copy(install.storm() / "resources" / "storm.py", folder)


def ruby_sdk(folder: Path) -> None:
    """Components on our Ruby SDK."""
    _copy(folder, "ruby_common", "ruby_sdk")


def storm_rb(folder: Path) -> None:
    """Components with their own copy of Storm's storm.rb."""
    _copy(folder, "ruby_common", "storm_rb")
    shutil.copy(install.storm() / "resources" / "storm.rb", folder)


def bytewax(folder: Path) -> None:
    """Both dataflows."""
    _copy(folder, "common", "bytewax_flows")


def go(folder: Path) -> None:
    """Only the topology, since the components are in the binary."""
    shutil.copy(WORDCOUNT / "golang" / "topology.yaml", folder)


def java(folder: Path) -> None:
    """Nothing, since the topology and the components are on the class path."""


def _copy(folder: Path, *parts: str) -> None:
    skip = shutil.ignore_patterns("__pycache__")
    for part in parts:
        shutil.copytree(WORDCOUNT / part, folder, ignore=skip, dirs_exist_ok=True)
