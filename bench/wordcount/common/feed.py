"""What a spout emits and when, and the measurements it takes meanwhile.

A feed follows plan.json: it warms up from its first ack, measures for a window, then runs dry.
Once every sentence has its outcome it writes spout.json. Flood.java, flood.go and feed.rb do the same.
"""

import json
import time
from pathlib import Path

from results import SPOUT_REPORT, publish


class Feed:
    """Numbers sentences from 0. Sentence n is line n of the corpus, wrapping round."""

    def __init__(self, plan: dict[str, float]) -> None:
        self.sentences = Path("sentences.txt").read_text().splitlines()
        self.warmup = plan["warmup"]
        self.window = plan["window"]
        self.emitted = self.acked = self.failed = 0
        self.first_ack_at = 0.0
        self.reported = False

    def take(self) -> range:
        """Return the numbers of the sentences to emit in this call."""
        raise NotImplementedError

    def ack(self, number: int) -> None:
        """Record that a sentence's whole tree was acked."""
        raise NotImplementedError

    def fail(self) -> None:
        """Record a failure. There is no replay: one failure spoils the run."""
        self.failed += 1

    def _advance(self, count: int) -> range:
        self.emitted += count
        return range(self.emitted - count, self.emitted)

    def _settled(self) -> bool:
        return not self.reported and self.acked + self.failed >= self.emitted

    def _report(self, **measured: float) -> None:
        outcomes = {"emitted": self.emitted, "acked": self.acked, "failed": self.failed}
        publish(SPOUT_REPORT, {**outcomes, "first_ack_at": self.first_ack_at, **measured})
        self.reported = True


class Flood(Feed):
    """Emits whenever it is asked, and measures acks per second."""

    def __init__(self, plan: dict[str, float]) -> None:
        super().__init__(plan)
        self.per_call = int(plan["per_call"])
        self.opened_at = 0.0
        self.acked_at_opening = 0
        self.rate: float | None = None

    def take(self) -> range:
        if self.rate is None:
            self._watch_window(time.time())
        if self.rate is None:
            return self._advance(self.per_call)
        if self._settled():
            self._report(sentences_per_second=self.rate)
        return range(0)

    def ack(self, number: int) -> None:
        if not self.acked:
            self.first_ack_at = time.time()
        self.acked += 1

    def _watch_window(self, now: float) -> None:
        if not self.opened_at:
            if self.acked and now >= self.first_ack_at + self.warmup:
                self.opened_at, self.acked_at_opening = now, self.acked
        elif now >= self.opened_at + self.window:
            self.rate = (self.acked - self.acked_at_opening) / (now - self.opened_at)


class Paced(Feed):
    """Emits on a fixed schedule, and measures from when a sentence was due to its ack.

    The schedule never slips, so time spent waiting to be asked counts as latency.
    It starts at the ack of sentence 0, which shows that every component is up.
    """

    def __init__(self, plan: dict[str, float]) -> None:
        super().__init__(plan)
        self.interval = 1 / plan["rate"]
        self.last_of_warmup = int(self.warmup / self.interval)
        self.last = self.last_of_warmup + max(1, int(self.window / self.interval))
        self.started = float("inf")
        self.latencies: list[float] = []

    def take(self) -> range:
        if self.emitted <= self.last:
            due = not self.emitted or time.monotonic() >= self._due(self.emitted)
            return self._advance(1 if due else 0)
        if self._settled():
            ranked = sorted(self.latencies)
            self._report(p50=ranked[len(ranked) // 2], p99=ranked[len(ranked) * 99 // 100])
        return range(0)

    def ack(self, number: int) -> None:
        self.acked += 1
        if number > self.last_of_warmup:
            self.latencies.append(time.monotonic() - self._due(number))
        elif number == 0:
            self.first_ack_at, self.started = time.time(), time.monotonic()

    def _due(self, number: int) -> float:
        return self.started + number * self.interval


def open_feed() -> Feed:
    """Return the feed that plan.json asks for."""
    plan = json.loads(Path("plan.json").read_text())
    return Paced(plan) if plan["rate"] else Flood(plan)
