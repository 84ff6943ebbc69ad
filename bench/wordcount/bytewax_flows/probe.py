"""Feeds a dataflow the corpus and watches its counts, as a spout does through its acks."""

import time
from typing import Protocol

from bytewax.inputs import DynamicSource, StatelessSourcePartition
from feed import open_feed
from results import COUNTS, publish


class Counted(Protocol):
    count: int


class Probe(DynamicSource[str], StatelessSourcePartition[str]):
    """A source for one worker. A sentence is finished once its words have been counted."""

    def __init__(self) -> None:
        self.feed = open_feed()
        self.words_per_sentence = len(self.feed.sentences[0].split())
        self.tallies: dict[str, Counted] = {}

    def watch(self, step_id: str, item: tuple[str, Counted]) -> None:
        """Keep a reference to a word's state. The count step emits it once, on making it."""
        word, tally = item
        self.tallies[word] = tally

    def build(self, step_id: str, worker_index: int, worker_count: int) -> "Probe":
        return self

    def next_batch(self) -> list[str]:
        feed = self.feed
        if feed.reported:
            publish(COUNTS, {word: tally.count for word, tally in self.tallies.items()})
            raise StopIteration
        if not feed.acked:
            feed.first_ack_at = time.time()
        feed.acked = sum(tally.count for tally in self.tallies.values()) // self.words_per_sentence
        sentences = feed.sentences
        return [sentences[number % len(sentences)] for number in feed.take()]
