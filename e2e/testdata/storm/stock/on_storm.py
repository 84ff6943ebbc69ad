"""Components on Storm's storm.py. The argument names the one to run."""

import sys

import storm
from witness import Witness


def emit(witness, values, stream, **options):
    if task := witness.direct_task(stream):
        witness.emitted(values[0], storm.emitDirect(task, values, stream=stream, **options))
    else:
        witness.emitted(values[0], storm.emit(values, stream=stream, **options))


class Source(storm.Spout):
    def initialize(self, conf, context):
        self.witness = Witness(conf, context)
        self.waiting = iter(self.witness.cases.values())

    def activate(self):
        self.witness.note("activate")

    def nextTuple(self):
        if case := next(self.waiting, None):
            emit(self.witness, [case["name"], case["value"]], case.get("stream"), id=case["id"])

    def ack(self, tup_id):
        self.witness.note("ack", id=tup_id)

    def fail(self, tup_id):
        self.witness.note("fail", id=tup_id)


class Relay(storm.Bolt):
    def initialize(self, conf, context):
        self.witness = Witness(conf, context)
        self.held = {}

    def process(self, tup):
        self.witness.received(tup)
        if tup.stream == "__tick":
            return
        name, value = tup.values
        case = self.witness.cases[name]
        self.held.setdefault(case["group"], []).append(tup)
        if case["hold"]:
            return
        group = self.held.pop(case["group"])
        for child in case["children"]:
            anchors = [] if child["loose"] else group
            emit(self.witness, [name, value, child["fail"]], child.get("stream"), anchors=anchors)
        for member in group:
            (storm.fail if case["fail"] else storm.ack)(member)


class BasicRelay(storm.BasicBolt):
    def initialize(self, conf, context):
        self.witness = Witness(conf, context)

    def process(self, tup):
        self.witness.received(tup)
        if tup.stream == "__tick":
            return
        name, value = tup.values
        case = self.witness.cases[name]
        for child in case["children"]:
            emit(self.witness, [name, value, child["fail"]], child.get("stream"))
        if case["fail"]:
            raise ValueError(name)


class Sink(storm.BasicBolt):
    def initialize(self, conf, context):
        self.witness = Witness(conf, context)

    def process(self, tup):
        self.witness.received(tup)
        if tup.values[2]:
            raise ValueError(tup.values[0])


globals()[sys.argv[1]]().run()
