"""Word count with a Python call for each sentence and each word."""

from dataclasses import dataclass

import bytewax.operators as op
from bytewax.dataflow import Dataflow
from probe import Probe


@dataclass(slots=True)
class Tally:
    count: int


def split(sentence: str) -> list[tuple[str, int]]:
    return [(word, 1) for word in sentence.split()]


def count(tally: Tally | None, one: int) -> tuple[Tally, tuple[Tally, ...]]:
    if tally is None:
        tally = Tally(one)
        return tally, (tally,)
    tally.count += one
    return tally, ()


probe = Probe()
flow = Dataflow("wordcount")
words = op.flat_map("split", op.input("sentences", flow, probe), split)
# stateful_map is a slower wrapper round this operator, and has to emit for every word.
op.inspect("watch", op.stateful_flat_map("count", words, count), probe.watch)
