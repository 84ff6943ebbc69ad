"""The quantities that rows compare."""

from collections.abc import Callable
from dataclasses import dataclass

from .corpus import WORDS_PER_SENTENCE
from .trial import Readings


@dataclass(frozen=True)
class Metric:
    """One of a run's readings, in the unit that people read it in."""

    name: str
    unit: str
    read: Callable[[Readings], float]
    lower_is_better: bool = True

    def advantage(self, ours: float, theirs: float) -> float:
        """Return how many times better our figure is."""
        return theirs / ours if self.lower_is_better else ours / theirs


THROUGHPUT = Metric(
    "throughput",
    "K words/s",
    lambda readings: readings["sentences_per_second"] * WORDS_PER_SENTENCE / 1000,
    lower_is_better=False,
)
P50 = Metric("p50", "ms", lambda readings: readings["p50"] * 1000)
P99 = Metric("p99", "ms", lambda readings: readings["p99"] * 1000)
STARTUP = Metric("start-up", "s", lambda readings: readings["startup"])
MEMORY = Metric("memory", "MB", lambda readings: readings["peak_memory"] / 1e6)
