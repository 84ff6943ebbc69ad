"""Counts words in memory."""

from collections import defaultdict
from typing import Any

from pystorm import Bolt, Tuple
from results import publish_counts_if_final


class Count(Bolt):
    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.counts: defaultdict[str, int] = defaultdict(int)

    def process(self, tup: Tuple) -> None:
        self.counts[tup.values[0]] += 1

    def process_tick(self, tup: Tuple) -> None:
        publish_counts_if_final(self.counts)


if __name__ == "__main__":
    Count().run()
