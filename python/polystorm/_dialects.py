"""The two protocols. The rest of the SDK speaks only in the terms of batch frames."""

from __future__ import annotations

import itertools
from typing import Any

from ._channel import TERMINATOR, Channel
from ._report import Report, each_id
from ._values import encode, encode_values, estimate_size

BATCH_VERSION = 1
OFFER_KEY = "polystorm.batch.versions"
MAX_TUPLE_BYTES = 16 << 20
MAX_MESSAGE = 1 << 16
"""The most characters of a log line or traceback that are sent."""


class Dialect:
    """A way to talk to the host. The defaults do nothing, where Storm has no such message."""

    lock_step = False

    def __init__(self, channel: Channel) -> None:
        self.channel = channel

    def ready(self, whole_batches: bool) -> None:
        """Say that start-up code has finished."""

    def receive(self, timeout: float | None) -> dict[str, Any] | None:
        """Return the next command, or None if it takes longer than timeout."""
        raise NotImplementedError

    def send(self, report: Report, done: int, ended: bool) -> None:
        """Send a report, and the number of commands finished."""
        raise NotImplementedError

    def log(self, message: str, level: int) -> None:
        """Write to the host's log."""
        self.channel.send({"command": "log", "msg": _abridge(message), "level": level})

    def error(self, message: str) -> None:
        """Report an error, which stops nothing."""
        self.channel.send({"command": "error", "msg": _abridge(message)})

    def measure(self, name: str, value: float, gauge: bool) -> None:
        """Add to a metric, or set it. Storm would die of one that Java code has not registered."""

    def abort(self, message: str) -> None:
        """Stop the topology, or where that is not possible report why it should."""
        self.error(message)


class BatchDialect(Dialect):
    """polystorm's batch frames."""

    def ready(self, whole_batches: bool) -> None:
        self.channel.send({"command": "ready", "whole": whole_batches})

    def receive(self, timeout: float | None) -> dict[str, Any] | None:
        return self.channel.command(timeout)

    def send(self, report: Report, done: int, ended: bool) -> None:
        rest = {"acks": report.acks, "done": done, "ended": ended}
        if report.fails:
            rest.update(fails=report.fails, reason=report.reason)
        # One long string emitted again and again is small here, but would make a vast frame.
        if estimate_size(report.values) <= MAX_TUPLE_BYTES:
            frame = _frame({"emits": report.emits, **rest}, encode_values(report.values))
            if len(frame) <= MAX_TUPLE_BYTES:
                self.channel.write(frame)
                return
        for single, values in report.singles():
            text = encode_values(values)
            if len(text) > MAX_TUPLE_BYTES + 1:
                single["defect"] = "it is larger than the limit of 16 MiB; split it, or send a reference to the data"
                text = encode([None] * len(values))
            self.channel.write(_frame({"emits": [single]}, text))
        self.channel.write(_frame(rest, b"[]"))

    def measure(self, name: str, value: float, gauge: bool) -> None:
        self.channel.send({"command": "metrics", "name": name, "params": value, "gauge": gauge})

    def abort(self, message: str) -> None:
        self.channel.send({"command": "abort", "msg": message})


def _frame(members: dict[str, Any], values: bytes) -> bytes:
    return b'{"command":"batch","values":%b,%b%b' % (values, encode(members)[1:], TERMINATOR)


def _abridge(message: str) -> str:
    half = MAX_MESSAGE // 2
    return message if len(message) <= MAX_MESSAGE else f"{message[:half]} [...] {message[-half:]}"


class StormDialect(Dialect):
    """Storm's multilang, translated to and from batch frames."""

    lock_step = True

    def __init__(self, channel: Channel) -> None:
        super().__init__(channel)
        self._numbers = itertools.count()
        self._storm_ids: dict[int, str] = {}
        """Storm's id for each unfinished input. It is fatal to name any other."""
        self._owed: dict[str, Any] | None = None
        """What Storm expects once the command in hand is finished."""
        self._done = 0

    def receive(self, timeout: float | None) -> dict[str, Any] | None:
        message = self.channel.command(timeout)
        if message is None:
            return None
        if "command" in message:
            self._owed = {"command": "sync"}
            if message["command"] in ("ack", "fail"):
                return {"command": message["command"], "ids": [message["id"], 1], "reason": "failed or timed out"}
            return message
        if message["stream"] == "__heartbeat":
            self._owed = {"command": "sync"}
            return {"command": "ping"}
        if message["stream"] == "__tick":
            self._owed = {"command": "ack", "id": message["id"]}
            return {"command": "tick"}
        number = next(self._numbers)
        self._storm_ids[number] = message["id"]
        return {**message, "command": "tuples", "first": number, "count": 1, "values": message["tuple"]}

    def send(self, report: Report, done: int, ended: bool) -> None:
        messages = [self._emit(single, values) for single, values in report.singles()]
        for command, runs in (("ack", report.acks), ("fail", report.fails)):
            for number in each_id(runs):
                if number in self._storm_ids:
                    messages.append({"command": command, "id": self._storm_ids.pop(number)})
        if done > self._done and self._owed:
            messages.append(self._owed)
            self._owed = None
        self._done = done
        self.channel.write(b"".join(encode(message) + TERMINATOR for message in messages))

    def _emit(self, single: dict[str, Any], values: list[Any]) -> dict[str, Any]:
        anchors = [self._storm_ids[n] for n in each_id(single.get("anchors", [])) if n in self._storm_ids]
        message = {"command": "emit", "tuple": values, "need_task_ids": single.get("task_ids", False)}
        optional = {"stream": single.get("stream"), "task": single.get("task"), "id": single.get("first_id")}
        message.update({key: value for key, value in optional.items() if value is not None})
        return {**message, "anchors": anchors} if anchors else message
