"""Bolts for either library. The argument names the one to run."""

import os
import queue
import signal
import sys
import threading
import time

from journal import announce, first_time, happened, note, step, wait_for
from library import BatchingBolt, Bolt


class Relay(Bolt):
    def process(self, tup):
        self.emit(list(tup.values))


class Trim(Bolt):
    def process(self, tup):
        self.emit([tup.values[0].strip()])


class Describe(Bolt):
    def process(self, tup):
        self.emit([repr(tup.values[0])])


class Total(Bolt):
    """Emits the sum of its input on every tick."""

    total = 0

    def process(self, tup):
        self.total += int(tup.values[0])

    def process_tick(self, tup):
        self.emit([self.total])


class Reject(Relay):
    """Fails the values in `reject`, and notes when."""

    auto_ack = False

    def process(self, tup):
        if tup.values[0] in self.storm_conf["reject"]:
            note("rejections.log", time.monotonic_ns())
            self.fail(tup)
        else:
            super().process(tup)
            self.ack(tup)


class Pair(Bolt):
    """Emits the sum of every two inputs, anchored to both."""

    auto_ack = False
    first = None

    def process(self, tup):
        if self.first is None:
            self.first = tup
            return
        self.emit([self.first.values[0] + tup.values[0]], anchors=[self.first, tup])
        self.ack(self.first)
        self.ack(tup)
        self.first = None


class Parity(Bolt):
    def process(self, tup):
        number = int(tup.values[0])
        if number % 2:
            self.emit([number], stream="odd")
        else:
            self.emit([number, number // 2], stream="even")
        self.emit([], stream="unread")


class Director(Bolt):
    """Sends each number directly to the task of `witness` that its remainder picks."""

    def process(self, tup):
        tasks = sorted(int(task) for task, name in self.context["task->component"].items() if name == "witness")
        self.emit(list(tup.values), direct_task=tasks[int(tup.values[0]) % len(tasks)])


class AsksForTasks(Bolt):
    """Notes the tasks that each emit went to."""

    def process(self, tup):
        for stream in ("default", "unread"):
            note("tasks.log", stream, tup.values[0], sorted(self.emit([tup.values[0]], stream, need_task_ids=True)))


# Bolts that hold tuples.


class Batches(BatchingBolt):
    ticks_between_batches = 3
    secs_between_batches = 3600

    def process_batch(self, key, tups):
        for tup in tups:
            self.emit([tup.values[0]])


class Background(Bolt):
    """Finishes each tuple on another thread, `delay` seconds after it came."""

    auto_ack = False

    def initialize(self, conf, context):
        self.held = queue.Queue()
        threading.Thread(target=self.work, daemon=True).start()

    def process(self, tup):
        self.held.put((time.monotonic() + self.storm_conf["delay"], tup))

    def work(self):
        while True:
            due, tup = self.held.get()
            time.sleep(max(0, due - time.monotonic()))
            self.emit([tup.values[0]], anchors=[tup])
            self.ack(tup)


class NeverAcks(Bolt):
    """Takes a step for every 1,024 tuples, and emits on ticks how many it has had."""

    auto_ack = False
    seen = 0

    def process(self, tup):
        self.seen += 1
        if self.seen % 1024 == 0:
            step()

    def process_tick(self, tup):
        self.emit([self.seen], anchors=[])


class Gate(Reject):
    """Blocks on its first tuple until the event that `until` names. It fails "bad"."""

    def initialize(self, conf, context):
        conf["reject"] = ["bad"]
        signal.signal(signal.SIGTERM, signal.SIG_IGN)

    def process(self, tup):
        announce("arrived")
        wait_for(self.storm_conf["until"])
        super().process(tup)


# Bolts that are slow, or make work.


class SlowToStart(Relay):
    def initialize(self, conf, context):
        time.sleep(2)


class SlowsDown(Bolt):
    """After 2,000 tuples, takes 20 ms and a step for each, until "enough"."""

    seen = 0

    def process(self, tup):
        self.seen += 1
        if self.seen > 2000 and not happened("enough"):
            time.sleep(0.02)
            step()


class FansOut(Bolt):
    """Makes tuples out of one input until "enough"."""

    def process(self, tup):
        while not happened("enough"):
            self.emit([os.urandom(512).hex()])


class Laps(Bolt):
    """Sends a line round the cycle three times, with a mark for each lap, and then out."""

    def process(self, tup):
        line = tup.values[0]
        if line.endswith("+++"):
            self.emit([line.rstrip(" +")], stream="out")
        else:
            self.emit([line + "+"])


class Multiplies(Bolt):
    def process(self, tup):
        step()
        for _ in range(2):
            self.emit(["x" * (64 << 10)])


class TicksItself(Bolt):
    """Emits on every tick, to itself among others."""

    def process(self, tup):
        pass

    def process_tick(self, tup):
        self.emit(["tick"])


# Bolts that go wrong.


class BrokenAtStart(Bolt):
    def initialize(self, conf, context):
        raise RuntimeError("no database")


class DiesOnce(Bolt):
    """Emits each value with who saw it. It dies at the first "die"."""

    def process(self, tup):
        if tup.values[0] == "die" and first_time("died"):
            os.kill(os.getpid(), signal.SIGKILL)
        self.emit([tup.values[0], self.task_id, os.getpid()])


class DiesOnThirteen(Relay):
    def process(self, tup):
        if tup.values[0] == "13":
            os._exit(7)
        super().process(tup)


class HangsOnce(Trim):
    def process(self, tup):
        if tup.values[0].strip() == "100" and first_time("hung"):
            threading.Event().wait()
        super().process(tup)


class PausesHost(Relay):
    """Stops the host for `pause` seconds, while it owes it an answer."""

    def process(self, tup):
        if tup.values[0] == "50" and first_time("paused"):
            time.sleep(1)  # so that the host is already counting its silence
            os.kill(os.getppid(), signal.SIGSTOP)
            time.sleep(self.storm_conf["pause"])
            os.kill(os.getppid(), signal.SIGCONT)
            time.sleep(0.1)  # so that the host's overdue timers fire first
        super().process(tup)


class Careless(Bolt):
    """Makes, once, the mistake that a line names. Otherwise it relays."""

    auto_ack = False

    def process(self, tup):
        mistake = tup.values[0] if first_time(tup.values[0]) else None
        if mistake == "print":
            print("debugging", end="", flush=True)
        elif mistake == "undeclared stream":
            self.emit(["x"], stream="nowhere")
        elif mistake == "wrong count":
            self.emit(["x", "y"])
        elif mistake == "huge":
            self.emit(["x" * (17 << 20)])
        elif mistake == "late anchor":
            self.ack(tup)
            time.sleep(0.2)  # so that the ack is not sent along with the emit
        self.emit([tup.values[0]], anchors=[tup])
        if mistake != "late anchor":
            self.ack(tup)
        if mistake == "double ack":
            self.ack(tup)


class Complains(Relay):
    """Reports an error for each tuple, which in pystorm adds a sync."""

    def process(self, tup):
        self.raise_exception(ValueError("odd"), tup)
        time.sleep(0.001)
        super().process(tup)


if __name__ == "__main__":
    globals()[sys.argv[1]]().run()
