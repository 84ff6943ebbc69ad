"""The probe of docs/conformance.md, on the Python SDK."""

import json
import os

from polystorm import BatchingBolt, Bolt, ReliableSpout, Spout

CAPABILITIES = [
    "batching-bolt",
    "big-integers",
    "bytes",
    "cleanup",
    "end-of-input",
    "exceptions",
    "guarded-stdout",
    "non-finite",
    "process-batch",
    "reliable-spout",
    "unencodable",
]


def values_of(tups):
    values = [tup["value"] for tup in tups]
    if "raise" in values:
        raise ValueError("told to")
    return values


class Obedient(Bolt):
    def process(self, tup):
        action, value = tup.values
        match action:
            case "capabilities":
                self.emit([CAPABILITIES])
            case "describe":
                own = {"setting": self.storm_conf["probe.setting"], "component": self.component_name}
                origin = {"source": tup.component, "stream": tup.stream, "source_task": tup.task}
                self.emit([{**own, "task": self.task_id, **origin}])
            case "echo":
                self.emit([value])
            case "repeat":
                for number in range(value):
                    self.emit([number])
            case "loose":
                self.emit([value], anchors=[])
            case "side":
                self.emit([value], stream="side")
            case "direct":
                self.emit([value], stream="direct", direct_task=value)
            case "tasks":
                self.log(f"{value} went to {self.emit([value], need_task_ids=True)}")
            case "fail":
                self.fail(tup)
            case "log":
                self.log(value, "warn")
            case "raise":
                raise ValueError(value)
            case "print":
                print(value, flush=True)
            case "reverse":
                self.emit([value[::-1]])
            case "unencodable":
                self.emit([object()])

    def process_tick(self, tup):
        self.emit(["tick"])

    def end_of_input(self):
        self.emit(["end"])

    def cleanup(self):
        self.log("called cleanup")


class Join(Bolt):
    auto_ack = False

    def initialize(self, conf, context):
        self.held = []

    def process(self, tup):
        self.held.append(tup)
        if len(self.held) == 3:
            self.emit([values_of(self.held)], anchors=self.held)
            while self.held:
                self.ack(self.held.pop())


class WholeBatch(Bolt):
    def process_batch(self, batch):
        self.emit([values_of(batch)])


class Batching(BatchingBolt):
    batch_size = 3
    secs_between_batches = 2

    def group_key(self, tup):
        return tup["action"]

    def process_batch(self, key, tups):
        self.emit([values_of(tups)])


class Scripted(Spout):
    def initialize(self, conf, context):
        self.script = conf["probe.script"]

    def next_tuple(self):
        if not self.script:
            self.finish()
            return
        step = self.script.pop(0)
        tasks = self.emit([step["value"]], step.get("id"), step.get("stream"), step.get("task"), "ask" in step)
        if "ask" in step:
            self.log(f"{step['value']} went to {tasks}")

    def activate(self):
        self.log("called activate")

    def deactivate(self):
        self.log("called deactivate")

    def ack(self, tup_id):
        self.log(f"called ack {json.dumps(tup_id)}")

    def fail(self, tup_id):
        self.log(f"called fail {json.dumps(tup_id)}")


class Reliable(Scripted, ReliableSpout):
    max_fails = 1

    def give_up(self, tup_id, values, reason):
        self.log(f"called give_up {json.dumps(tup_id)}")


ROLES = {
    "bolt": Obedient,
    "join-bolt": Join,
    "process-batch-bolt": WholeBatch,
    "batching-bolt": Batching,
    "spout": Scripted,
    "reliable-spout": Reliable,
}

if __name__ == "__main__":
    ROLES[os.environ["POLYSTORM_PROBE"]]().run()
