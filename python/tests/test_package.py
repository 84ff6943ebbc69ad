import subprocess
import sys

from harness import PYTHON, SDK

PROGRAM = """
from polystorm import Bolt, Tuple

class Count(Bolt):
    def process(self, tup: Tuple) -> None:
        self.emit([tup["word"]], stream=1)
"""


def test_pip_installs_an_importable_typed_package(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = tmp_path / "venv/bin/python"
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", "venv"], check=True)
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "--quiet", SDK], check=True)

    (tmp_path / "count.py").write_text(PROGRAM)
    subprocess.run([python, "count.py"], check=True)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "--python-executable", python, "count.py"]
    (complaint,) = subprocess.run(mypy, capture_output=True, text=True, check=False).stdout.splitlines()
    assert 'Argument "stream" to "emit"' in complaint
