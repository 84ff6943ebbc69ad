"""Counts words in memory."""

from collections import defaultdict
from typing import Any

import storm
from results import publish_counts_if_final


class Count(storm.BasicBolt):
    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.counts: defaultdict[str, int] = defaultdict(int)

    def process(self, tup: storm.Tuple) -> None:
        if tup.stream == "__tick":
            publish_counts_if_final(self.counts)
        else:
            self.counts[tup.values[0]] += 1


if __name__ == "__main__":
    Count().run()
