"""Counts batches of words in memory."""

from collections import Counter
from typing import Any

from polystorm import Batch, Bolt, Tuple
from results import publish_counts_if_final


class Count(Bolt):
    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.counts: Counter[str] = Counter()

    def process_batch(self, batch: Batch) -> None:
        self.counts.update(batch.column("word"))

    def process_tick(self, tup: Tuple) -> None:
        publish_counts_if_final(self.counts)


if __name__ == "__main__":
    Count().run()
