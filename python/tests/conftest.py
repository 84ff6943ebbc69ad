"""Fixtures. ``host`` runs a test in both dialects; ``binary`` and ``storm`` in one."""

import subprocess
from pathlib import Path

import pytest
from harness import SDK, BinaryHost, Host, StormHost


@pytest.fixture(scope="session")
def executable(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("bin") / "polystorm"
    subprocess.run(["go", "build", "-o", path, "./cmd/polystorm"], cwd=SDK.parent, check=True)
    return path


@pytest.fixture
def binary(executable: Path, tmp_path: Path) -> BinaryHost:
    return BinaryHost(tmp_path, executable)


@pytest.fixture
def storm(tmp_path: Path) -> StormHost:
    return StormHost(tmp_path)


@pytest.fixture(params=["binary", "storm"])
def host(request: pytest.FixtureRequest) -> Host:
    return request.getfixturevalue(request.param)
