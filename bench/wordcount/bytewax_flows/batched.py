"""Word count with a Python call for each batch of sentences, and each word's share of it."""

from collections.abc import Iterable
from itertools import repeat

import bytewax.operators as op
from bytewax.dataflow import Dataflow
from probe import Probe


class Tally(op.StatefulBatchLogic[int, "Tally", int]):
    def __init__(self, resumed: int | None) -> None:
        self.count = resumed or 0

    def on_batch(self, values: list[int]) -> tuple[tuple["Tally", ...], bool]:
        new = () if self.count else (self,)
        self.count += len(values)
        return new, self.RETAIN

    def snapshot(self) -> int:
        return self.count


def split(sentences: list[str]) -> Iterable[tuple[str, int]]:
    return zip(" ".join(sentences).split(), repeat(1))


probe = Probe()
flow = Dataflow("wordcount")
words = op.flat_map_batch("split", op.input("sentences", flow, probe), split)
op.inspect("watch", op.stateful_batch("count", words, Tally), probe.watch)
