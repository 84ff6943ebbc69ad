"""Emits tracked sentences."""

from typing import Any

import storm
from feed import open_feed


class Sentences(storm.Spout):
    def initialize(self, conf: dict[str, Any], context: dict[str, Any]) -> None:
        self.feed = open_feed()

    def nextTuple(self) -> None:
        sentences = self.feed.sentences
        for number in self.feed.take():
            storm.emit([sentences[number % len(sentences)]], id=number)

    def ack(self, tup_id: int) -> None:
        self.feed.ack(tup_id)

    def fail(self, tup_id: int) -> None:
        self.feed.fail()


if __name__ == "__main__":
    Sentences().run()
