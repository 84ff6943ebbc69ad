"""A scripted host that speaks plain multilang, and dies of what Apache Storm dies of."""

import contextlib
import json
import queue
import random
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from probe import PATIENCE, Judge

from .host import FEED_TASK, MAIN_TASK, SDK, SINK_TASKS, TESTS, Host, Result, Setup, environment


class Fatal(AssertionError):
    """Storm would end the worker."""


class _Exited(Exception):
    pass


class StormHost(Host):
    def _run_bolt(self, command: list[str], rows: list[list[Any]], setup: Setup) -> Result:
        worker = _BoltWorker(self.folder, command, setup)
        with worker.running():
            worker.feed(rows)
        return self._result(worker.verdicts.items(), worker.log())

    def _run_spout(self, command: list[str], tuples: int, setup: Setup) -> Result:
        worker = _SpoutWorker(self.folder, command, setup)
        with worker.running():
            worker.drain(tuples)
        return self._result([], worker.log())


class _Worker:
    has_inputs = False

    def __init__(self, folder: Path, command: list[str], setup: Setup) -> None:
        self._folder, self._setup, self._judge = folder, setup, Judge(folder)
        self._timeout = setup.conf.get("topology.subprocess.timeout.secs", PATIENCE)
        self._frames: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._logged: list[str] = []
        self._syncs_owed = 0
        with (folder / "stderr").open("wb") as stderr:
            env, pipe = environment(setup, SDK, TESTS), subprocess.PIPE
            self._child = subprocess.Popen(command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=stderr)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Shake hands, and afterwards close the child's input and see it exit."""
        reader = threading.Thread(target=self._read_frames)
        reader.start()
        try:
            with contextlib.suppress(_Exited, BrokenPipeError):
                self._shake_hands()
                yield
                self._child.stdin.close()
                while True:
                    self._handle(self._receive())
            assert self._child.wait(PATIENCE) == self._setup.status, self.log()
        finally:
            self._child.kill()
            self._child.wait()
            reader.join()

    def log(self) -> str:
        return "\n".join([*self._logged, (self._folder / "stderr").read_text()])

    def _shake_hands(self) -> None:
        setup = self._setup
        components = {FEED_TASK: "feed", MAIN_TASK: "main"} | dict.fromkeys(SINK_TASKS, "sink")
        context = {
            "taskid": MAIN_TASK,
            "componentid": "main",
            "task->component": components,
            "stream->outputfields": setup.outputs,
            "source->stream->grouping": {"feed": {"default": {"type": "SHUFFLE"}}} if self.has_inputs else {},
            "source->stream->fields": {"feed": {"default": setup.fields}},
        }
        conf = {"topology.name": "trial", "topology.tick.tuple.freq.secs": setup.tick, **setup.conf}
        self._send({"conf": conf, "context": context, "pidDir": str(self._folder)})
        if self._receive() != {"pid": self._child.pid}:
            raise Fatal("the first message is not the pid")
        assert (self._folder / str(self._child.pid)).exists()

    def _read_frames(self) -> None:
        lines = []
        for line in self._child.stdout:
            if line == b"end\n":
                self._frames.put(b"".join(lines))
                lines.clear()
            else:
                lines.append(line)
        self._frames.put(None)

    def _send(self, message: Any) -> None:
        if not self._child.stdin.closed:
            self._child.stdin.write(json.dumps(message).encode() + b"\nend\n")
            self._child.stdin.flush()

    def _receive(self) -> dict[str, Any]:
        try:
            frame = self._frames.get(timeout=self._timeout)
        except queue.Empty:
            raise Fatal(f"silence, with {self._syncs_owed} syncs owed\n{self.log()}") from None
        if frame is None:
            raise _Exited
        try:
            return json.loads(frame.decode())
        except ValueError:
            raise Fatal(f"not JSON: {frame!r:.200}") from None

    def _await_syncs(self) -> None:
        while self._syncs_owed:
            self._handle(self._receive())

    def _handle(self, message: dict[str, Any]) -> None:
        match message.get("command"):
            case "sync" if self._syncs_owed:
                self._syncs_owed -= 1
            case "log":
                level = ["trace", "debug", "info", "warning", "error"][message["level"]]
                self._logged.append(f"{level}: {message['msg']}")
            case "error":
                self._logged.append(f"error: {message['msg']}")
            case "metrics":
                raise Fatal(f"unregistered metric: {message}")
            case _:
                raise Fatal(f"unexpected message: {message}")

    def _deliver(self, emit: dict[str, Any]) -> bool:
        """Route an emit, and say whether all that descends from it is acked."""
        stream, task = emit.get("stream", "default"), emit.get("task")
        if stream not in self._setup.outputs or len(emit["tuple"]) != len(self._setup.outputs[stream]):
            raise Fatal(f"undeclared stream or wrong number of values: {emit}")
        if (stream == "direct") != bool(task):
            raise Fatal(f"direct and ordinary emits are mixed up: {emit}")
        tasks = [] if stream in self._setup.unread else [task or SINK_TASKS[0]]
        accepted = all(self._judge.accepts(stream, emit["tuple"], task) for task in tasks)
        if emit.get("need_task_ids", True) and not task:
            self._send(tasks)
        return accepted


class _BoltWorker(_Worker):
    has_inputs = True

    def __init__(self, folder: Path, command: list[str], setup: Setup) -> None:
        super().__init__(folder, command, setup)
        self.verdicts: dict[int, bool] = {}
        self._unfinished: dict[str, int | None] = {}
        """The position of each input by its id. Ticks have none."""
        self._random = random.Random(0)

    def feed(self, rows: list[list[Any]]) -> None:
        for position, row in enumerate(rows):
            self._unfinished[self._send_tuple("feed", "default", FEED_TASK, row)] = position
            if position % 100 == 0:
                self._send_heartbeat()
        deadline = time.monotonic() + PATIENCE
        while True:
            if self._setup.tick:
                self._unfinished[self._send_tuple("__system", "__tick", -1, [self._setup.tick])] = None
            self._send_heartbeat()
            self._await_syncs()
            if not self._unfinished:
                return
            assert time.monotonic() < deadline, f"never finished: {self._unfinished}\n{self.log()}"
            time.sleep(self._setup.tick or 0.01)

    def _send_heartbeat(self) -> None:
        self._syncs_owed += 1
        self._send_tuple(None, "__heartbeat", -1, [])

    def _send_tuple(self, component: str | None, stream: str, task: int, values: list[Any]) -> str:
        id_ = str(self._random.getrandbits(64) - (1 << 63))
        self._send({"id": id_, "comp": component, "stream": stream, "task": task, "tuple": values})
        return id_

    def _handle(self, message: dict[str, Any]) -> None:
        match message.get("command"):
            case "emit":
                if not self._unfinished.keys() >= set(anchors := message.get("anchors", [])):
                    raise Fatal(f"anchor is unknown or finished: {message}")
                if not self._deliver(message):
                    for anchor in anchors:
                        self._settle(self._unfinished[anchor], False)
            case "ack" | "fail" as verdict:
                if message["id"] not in self._unfinished:
                    raise Fatal(f"id is unknown or finished: {message}")
                self._settle(self._unfinished.pop(message["id"]), verdict == "ack")
            case _:
                super()._handle(message)

    def _settle(self, position: int | None, acked: bool) -> None:
        if position is not None:
            self.verdicts.setdefault(position, acked)


class _SpoutWorker(_Worker):
    def __init__(self, folder: Path, command: list[str], setup: Setup) -> None:
        super().__init__(folder, command, setup)
        self._outcomes: deque[tuple[str, Any]] = deque()
        self._emits = 0

    def drain(self, tuples: int) -> None:
        self._command("activate")
        deadline = time.monotonic() + PATIENCE
        while self._emits < tuples:
            assert time.monotonic() < deadline, f"only {self._emits} emits\n{self.log()}"
            self._turn()
        for _ in range(3):  # a spout that has more to emit than it should does so here
            self._turn()
        self._command("deactivate")

    def _turn(self) -> None:
        self._command("next")
        while self._outcomes:
            self._command(*self._outcomes.popleft())

    def _command(self, command: str, id_: Any = "") -> None:
        self._syncs_owed += 1
        self._send({"command": command, "id": id_})
        self._await_syncs()

    def _handle(self, message: dict[str, Any]) -> None:
        if message.get("command") != "emit":
            super()._handle(message)
            return
        self._emits += 1
        verdict = "ack" if self._deliver(message) else "fail"
        if message.get("id") is not None:
            self._outcomes.append((verdict, message["id"]))
