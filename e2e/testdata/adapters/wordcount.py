"""A word count on Storm's storm.py. The argument names the component to run."""

import sys
from collections import Counter
from pathlib import Path

import storm


class Sentences(storm.Spout):
    def initialize(self, conf, context):
        self.lines = Path("in.txt").read_text(encoding="utf-8").splitlines()
        self.waiting = list(range(len(self.lines)))

    def nextTuple(self):
        if self.waiting:
            number = self.waiting.pop(0)
            storm.emit([self.lines[number]], id=number)

    def ack(self, number):
        storm.log(f"acked {number}")

    def fail(self, number):
        self.waiting.append(number)


class Split(storm.BasicBolt):
    stumbled = False

    def process(self, tup):
        if not self.stumbled:
            self.stumbled = True
            raise ValueError("stumbled")
        for word in tup.values[0].split():
            storm.emit([word])


class Count(storm.Bolt):
    def initialize(self, conf, context):
        self.counts = Counter()

    def process(self, tup):
        if tup.stream == "__tick":
            for word, count in self.counts.items():
                storm.emit([word, count])
        else:
            self.counts[tup.values[0]] += 1
        storm.ack(tup)


globals()[sys.argv[1]]().run()
