"""Installs the peers and builds the compiled jobs, each on first use."""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from .errors import BenchError
from .paths import BENCH, POLYSTORM, ROOT, TOOLS, WORDCOUNT

POM = BENCH / "storm" / "pom.xml"


@cache
def python() -> Path:
    """Return the interpreter that every side uses, which has the Python peers installed."""
    requirements = BENCH / "requirements.txt"

    def create(venv: Path) -> None:
        _run(sys.executable, "-m", "venv", venv)
        _run(venv / "bin" / "python3", "-m", "pip", "install", "-r", requirements)

    return _built("venv", [requirements], create) / "bin" / "python3"


@cache
def storm_jars() -> Path:
    """Return the folder of Storm's jars and their dependencies."""

    def fetch(jars: Path) -> None:
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime"]
        _run("mvn", "--batch-mode", "--file", POM, *goal, f"-DoutputDirectory={jars}")

    return _built("jars", [POM], fetch)


@cache
def storm_classpath() -> str:
    """Return the class path of Storm and our Java jobs."""
    jars = f"{storm_jars()}/*"
    sources = sorted(BENCH.rglob("*.java"))

    def compile_into(classes: Path) -> None:
        _run("javac", "--release", "17", "-proc:none", "-cp", jars, "-d", classes, *sources)

    return f"{_built('classes', [POM, *sources], compile_into)}{os.pathsep}{jars}"


def storm_py() -> bytes:
    """Return Storm's own Python adapter."""
    with zipfile.ZipFile(next(storm_jars().glob("multilang-python-*.jar"))) as jar:
        return jar.read("resources/storm.py")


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


def _built(name: str, inputs: Iterable[Path], build: Callable[[Path], None]) -> Path:
    """Return the named folder, building it afresh unless it was built from the same inputs."""
    folder = TOOLS / name
    stamp = folder / ".inputs"
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"preparing {folder.relative_to(ROOT)}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        build(folder)
        stamp.write_text(digest)
    return folder


def _run(program: str | Path, *arguments: str | Path) -> None:
    try:
        subprocess.run([program, *arguments], cwd=ROOT, check=True, capture_output=True, text=True)
    except FileNotFoundError:
        raise BenchError(f"the benchmarks need {program}; install it") from None
    except subprocess.CalledProcessError as error:
        raise BenchError(f"{program} failed:\n{error.stdout}{error.stderr}") from None
