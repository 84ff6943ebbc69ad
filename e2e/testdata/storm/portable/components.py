"""Components on the Python SDK. components.rb has their twins. The argument names the one to run."""

import json
import sys
from collections import Counter
from pathlib import Path

from polystorm import BatchingBolt, Bolt, ReliableSpout


def journal(component, name):
    return Path(component.storm_conf["journal"], name)


def note(component, *words):
    with journal(component, "events").open("a") as file:
        file.write(" ".join(map(str, [component.component_name, *words])) + "\n")


class Lines(ReliableSpout):
    def initialize(self, conf, context):
        self.waiting = enumerate(conf["lines"])
        self.unacked = len(conf["lines"])

    def next_tuple(self):
        if entry := next(self.waiting, None):
            number, line = entry
            self.emit([line], tup_id=number)

    def ack(self, tup_id):
        note(self, "ack", tup_id)
        self.unacked -= 1
        if not self.unacked:
            journal(self, self.component_name).touch()

    def fail(self, tup_id):
        note(self, "fail", tup_id)


class Split(Bolt):
    stumbled = False

    def process(self, tup):
        line = tup["line"]
        if line == "stumble once" and not self.stumbled:
            self.stumbled = True
            raise ValueError(line)
        if line.startswith("#"):
            self.emit([line], stream="comments")
        else:
            for word in line.split():
                self.emit([word])


class Count(BatchingBolt):
    """Emits its counts on the first tick after all the lines of its spout are acked."""

    def initialize(self, conf, context):
        self.counts = Counter()
        self.reported = False

    def group_key(self, tup):
        return tup["word"]

    def process_batch(self, key, tups):
        self.counts[key] += len(tups)

    def process_tick(self, tup):
        if not self.reported and journal(self, self.storm_conf["spout"]).exists():
            self.emit([self.counts])
            self.reported = True


class Record(Bolt):
    def process(self, tup):
        note(self, tup.component, tup.stream, json.dumps(tup[0]))


globals()[sys.argv[1]]().run()
