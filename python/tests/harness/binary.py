"""The real host, which speaks batch frames and supplies the SDK embedded in it."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from polystorm import Bolt, Spout
from probe import PATIENCE, Judge, append, records

from .host import SINK_TASKS, TESTS, Host, Result, Setup, environment


class Feed(Spout):
    def initialize(self, conf, context):
        self.rows = enumerate(records(Path("inputs"))[0])
        self.verdicts = []

    def next_tuple(self):
        for position, row in self.rows:
            self.emit(row, tup_id=position)
        self.finish()

    def ack(self, tup_id):
        self.verdicts.append((tup_id, True))

    def fail(self, tup_id):
        self.verdicts.append((tup_id, False))

    def cleanup(self):
        append(Path("verdicts"), self.verdicts)


class Sink(Bolt):
    def initialize(self, conf, context):
        self.judge = Judge(Path())

    def process(self, tup):
        if not self.judge.accepts(tup.stream, list(tup.values), self.task_id):
            self.fail(tup, "rejected")


class BinaryHost(Host):
    def __init__(self, folder: Path, executable: Path) -> None:
        super().__init__(folder)
        self._executable = executable

    def _run_bolt(self, command: list[str], rows: list[list[Any]], setup: Setup) -> Result:
        append(self.folder / "inputs", rows)
        feed = {"run": self.script(Feed), "outputs": {"default": setup.fields}}
        main = {"run": command, "outputs": setup.outputs, "inputs": ["feed"], "stateless": True}
        if setup.tick:
            main["tick"] = f"{setup.tick}s"
        return self._run({"feed": feed}, {"main": main}, setup)

    def _run_spout(self, command: list[str], tuples: int, setup: Setup) -> Result:
        spouts = {
            "feed": {"use": "file", "path": "empty"},  # keeps the task numbers the same as for a bolt
            "main": {"run": command, "outputs": setup.outputs},
        }
        (self.folder / "empty").touch()
        return self._run(spouts, {}, setup)

    def _run(self, spouts: dict[str, Any], bolts: dict[str, Any], setup: Setup) -> Result:
        inputs = [
            {"from": "main", "stream": stream, "grouping": "direct" if stream == "direct" else "global"}
            for stream in setup.outputs
            if stream not in setup.unread
        ]
        if inputs:
            tasks = len(SINK_TASKS) if "direct" in setup.outputs else 1
            bolts["sink"] = {"run": self.script(Sink), "parallelism": tasks, "inputs": inputs}
        topology = {"name": "trial", "config": setup.conf, "spouts": spouts, "bolts": bolts}
        (self.folder / "topology.yaml").write_text(json.dumps(topology))
        run = subprocess.run(
            [self._executable, "run", "topology.yaml", "--cache-dir", self._executable.parent / "cache"],
            cwd=self.folder,
            env=environment(setup, TESTS),
            capture_output=True,
            text=True,
            timeout=2 * PATIENCE,
            check=False,
        )
        assert run.returncode == (3 if setup.loses else setup.status), run.stderr
        assert setup.warnings or not re.search(r"\b(warning|error): ", run.stderr), run.stderr
        return self._result([pair for part in records(self.folder / "verdicts") for pair in part], run.stderr)
