"""Emits tracked sentences."""

from typing import Any

from feed import open_feed
from pystorm import Spout


class Sentences(Spout):
    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.feed = open_feed()

    def next_tuple(self) -> None:
        sentences = self.feed.sentences
        for number in self.feed.take():
            self.emit([sentences[number % len(sentences)]], tup_id=number)

    def ack(self, tup_id: int) -> None:
        self.feed.ack(tup_id)

    def fail(self, tup_id: int) -> None:
        self.feed.fail()


if __name__ == "__main__":
    Sentences().run()
