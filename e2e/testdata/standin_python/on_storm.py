"""Components on storm.py that note what they see. The argument names the one to run."""

import collections
import copy
import decimal
import json
import sys

import storm

Point = collections.namedtuple("Point", "x y")
VALUES = {"keys": {1: None, None: 2.5}, "point": Point(1, 2), "decimal": decimal.Decimal("1.10"), "bytes": b"text"}


def note(*things):
    with open("seen", "a") as file:
        print(sys.argv[1], *map(repr, things), file=file)


class Words(storm.Spout):
    def initialize(self, conf, context):
        self.words = conf["words"][::-1]
        note("is a stand-in", "standins" in storm.__file__)

    def nextTuple(self):
        if self.words:
            word = self.words.pop()
            note("sent", word, storm.emit([word], None, 7) if word == "a" else storm.emit([word], id=(word, 1)))

    def ack(self, id):
        note("outcome acked", id)

    def fail(self, id):
        note("outcome failed", id)


class Basic(storm.BasicBolt):
    def initialize(self, conf, context):
        self.results, self.ticked = [], False

    def process(self, tup):
        if tup.stream == "__tick":
            if not self.ticked:
                note("tick", {**vars(tup), "id": type(tup.id)})
            self.ticked = True
            return
        word = tup.values[0]
        note("got", {**vars(tup), "id": type(tup.id)}, tup.is_heartbeat_tuple())
        if word == "raise":
            raise ValueError(word)
        if word == "object":
            storm.emit([object()])
        elif word == "wide":
            note("refused", storm.emit([word, word]), storm.emit([word], stream="undeclared"))
        elif word == "direct":
            storm.emitDirect(2, [word], stream="direct")
        elif word == "tasks":
            self.results += [storm.emit([str(n)]) for n in range(8)] + [storm.emit([word], stream="unread")]
            first, second, third, fourth, *_ = self.results
            note("tasks", json.dumps(first), [0] + second, copy.copy(third), isinstance(fourth, list))  # noqa: RUF005
            note("tasks", self.results)
        else:
            storm.emit([VALUES.get(word, word)], anchors=[])


class Manual(storm.Bolt):
    held = None

    def process(self, tup):
        word = tup.values[0]
        if tup.stream == "__tick":
            storm.ack(tup)
        elif word == "fail":
            storm.fail(tup)
        elif word == "hold":
            self.held = tup
        else:
            for _ in range(3):
                storm.emit(["bad" if word == "loose" else word], anchors=[] if word == "loose" else [tup])
                storm.emit(["unanchored"])
            if word == "release":
                storm.emit(["bad"], anchors=[self.held])
                storm.ack(self.held)
            storm.ack(tup)


class Judge(storm.Bolt):
    def process(self, tup):
        note("got", tup.stream, tup.values)
        (storm.fail if tup.values == ["bad"] else storm.ack)(tup)


class Crash(storm.Bolt):
    def process(self, tup):
        if tup.stream != "__tick":
            self.crashed = True
            raise ValueError("crash")
        storm.ack(tup)


component = globals()[sys.argv[1]]()
component.run()
if hasattr(component, "crashed"):
    note("run returned")
