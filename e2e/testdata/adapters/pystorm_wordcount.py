"""A word count on the published pystorm. The argument names the component to run."""

import sys
from collections import Counter
from pathlib import Path

import pystorm
from pystorm.spout import ReliableSpout

LINES = Path("in.txt").read_text(encoding="utf-8").splitlines()


class Sentences(pystorm.Spout):
    def initialize(self, conf, context):
        self.waiting = list(range(len(LINES)))

    def next_tuple(self):
        if self.waiting:
            number = self.waiting.pop(0)
            self.emit([LINES[number]], tup_id=number)

    def ack(self, number):
        self.log(f"acked {number}")

    def fail(self, number):
        self.waiting.append(number)


class ReliableSentences(ReliableSpout):
    sent = 0

    def next_tuple(self):
        if self.sent < len(LINES):
            self.emit([LINES[self.sent]], tup_id=self.sent)
            self.sent += 1

    def ack(self, number):
        super().ack(number)
        self.log(f"acked {number}")


class Split(pystorm.Bolt):
    exit_on_exception = False
    stumbled = False

    def process(self, tup):
        if not self.stumbled:
            self.stumbled = True
            raise ValueError("stumbled")
        for word in tup.values.sentence.split():
            self.emit([word])


class Count(pystorm.Bolt):
    def initialize(self, conf, context):
        self.counts = Counter()

    def process(self, tup):
        self.counts[tup.values.word] += 1

    def process_tick(self, tup):
        for word, count in self.counts.items():
            self.emit([word, count])


class CountsBatches:
    """Emits how often each word occurs in each batch."""

    def group_key(self, tup):
        return tup.values.word

    def process_batch(self, word, tups):
        self.emit([word, len(tups)])


class BatchingCount(CountsBatches, pystorm.BatchingBolt):
    pass


class TicklessCount(CountsBatches, pystorm.TicklessBatchingBolt):
    secs_between_batches = 0.3


globals()[sys.argv[1]]().run()
