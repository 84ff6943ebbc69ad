"""Installs the peers and builds the compiled jobs, each on first use."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from .errors import BenchError
from .paths import BENCH, POLYSTORM, ROOT, STORM, TOOLS, WORDCOUNT


@cache
def python() -> Path:
    """Return the interpreter that every side uses, which has the Python peers installed."""
    venv = TOOLS / "venv"
    python, stamp = venv / "bin" / "python3", venv / "installed.txt"
    requirements = BENCH / "requirements.txt"
    if not stamp.exists() or stamp.read_text() != requirements.read_text():
        print(f"preparing {venv.relative_to(ROOT)}", file=sys.stderr)
        _run(sys.executable, "-m", "venv", "--clear", venv)
        _run(python, "-m", "pip", "install", "-r", requirements)
        shutil.copy(requirements, stamp)
    return python


@cache
def storm() -> Path:
    """Return the folder of Storm's jars and adapters, and of our compiled Java."""
    _run("make", "storm")
    return STORM


def polystorm() -> Path:
    """Return the binary under test."""
    if not POLYSTORM.exists():
        raise BenchError(f"{POLYSTORM} is missing; run `make build`")
    return POLYSTORM


@cache
def polystorm_with_go_components() -> Path:
    """Return a polystorm binary that has the Go word count linked in."""
    binary = TOOLS / "wordcount"
    _run("go", "build", "-o", binary, WORDCOUNT / "golang")
    return binary


def _run(program: str | Path, *arguments: str | Path) -> None:
    try:
        subprocess.run([program, *arguments], cwd=ROOT, check=True, capture_output=True, text=True)
    except FileNotFoundError:
        raise BenchError(f"the benchmarks need {program}; install it") from None
    except subprocess.CalledProcessError as error:
        raise BenchError(f"{program} failed:\n{error.stdout}{error.stderr}") from None
