"""Components on pystorm. The argument names the one to run."""

import sys

from pystorm import BatchingBolt, Bolt, ReliableSpout, Spout
from witness import Witness


class Witnessed:
    def initialize(self, conf, context):
        self.witness = Witness(conf, context)
        self.witness.note("attributes", names=[self.topology_name, self.component_name], task=self.task_id)

    def send(self, values, stream, **options):
        task = self.witness.direct_task(stream)
        ask = self.witness.cases[values[0]]["ask"]
        self.witness.emitted(
            values[0], self.emit(values, stream=stream, direct_task=task, need_task_ids=ask, **options)
        )

    def relay(self, tup):
        """Leave anchors and verdicts to the library."""
        self.witness.received(tup)
        name, value = tup.values
        case = self.witness.cases[name]
        for child in case["children"]:
            self.send([name, value, child["fail"]], child.get("stream"))
        if case["fail"]:
            raise ValueError(name)


class Source(Witnessed, Spout):
    def initialize(self, conf, context):
        super().initialize(conf, context)
        self.waiting = iter(self.witness.cases.values())

    def activate(self):
        self.witness.note("activate")

    def next_tuple(self):
        if case := next(self.waiting, None):
            self.send([case["name"], case["value"]], case.get("stream"), tup_id=case["id"])

    def ack(self, tup_id):
        self.witness.note("ack", id=tup_id)
        super().ack(tup_id)

    def fail(self, tup_id):
        self.witness.note("fail", id=tup_id)
        super().fail(tup_id)


class ReliableSource(Source, ReliableSpout):
    max_fails = 1

    def initialize(self, conf, context):
        super().initialize(conf, context)
        self.waiting = self.tracked(list(self.waiting))

    def tracked(self, cases):
        yield from (case for case in cases[:-1] if case["id"] is not None)
        while self.unacked_tuples:  # The last case must follow every replay too.
            yield None
        yield cases[-1]


class Relay(Witnessed, Bolt):
    auto_ack = False

    def initialize(self, conf, context):
        super().initialize(conf, context)
        self.held = {}

    def process_tick(self, tup):
        self.witness.received(tup)

    def process(self, tup):
        self.witness.received(tup)
        name, value = tup.values
        case = self.witness.cases[name]
        self.held.setdefault(case["group"], []).append(tup)
        if case["hold"]:
            return
        group = self.held.pop(case["group"])
        anchors = group if len(group) > 1 else None  # None leaves it to auto_anchor
        for child in case["children"]:
            self.send([name, value, child["fail"]], child.get("stream"), anchors=[] if child["loose"] else anchors)
        for member in group:
            (self.fail if case["fail"] else self.ack)(member)


class AutomaticRelay(Witnessed, Bolt):
    exit_on_exception = False

    def process_tick(self, tup):
        self.witness.received(tup)

    def process(self, tup):
        self.relay(tup)


class BatchingRelay(Witnessed, BatchingBolt):
    exit_on_exception = False
    ticks_between_batches = 0

    def group_key(self, tup):
        # Which tuples share a batch is a matter of timing, so only those of like fate may.
        case = self.witness.cases[tup.values.name]
        return case["name"] if case["fail"] or any(child["fail"] for child in case["children"]) else None

    def process_batch(self, key, tups):
        for tup in tups:
            self.relay(tup)


class Sink(Witnessed, Bolt):
    exit_on_exception = False

    def process(self, tup):
        self.witness.received(tup)
        if tup.values.fail:
            raise ValueError(tup.values.name)


globals()[sys.argv[1]]().run()
