"""Components on pystorm that note what they see. The argument names the one to run."""

import collections
import decimal
import logging
import sys
import threading

import pystorm

Point = collections.namedtuple("Point", "x y")
VALUES = {
    "keys": {1: None, None: 2.5, decimal.Decimal("1.10"): 0, b"key": 0},
    "point": Point(1, 2),
    "decimal": [decimal.Decimal("12345678901234567890123")],
    "bytes": "é".encode(),
    "object": object(),
}


def note(*things):
    with open("seen", "a") as file:
        print(sys.argv[1], *map(repr, things), file=file)


class Words(pystorm.Spout):
    def initialize(self, conf, context):
        self.words = conf["words"][::-1]
        note("is a stand-in", "standins" in pystorm.__file__)
        note("knows", self.topology_name, self.component_name, self.task_id, self.debug, self.logger.name)

    def next_tuple(self):
        if self.words:
            word = self.words.pop()
            note("sent", self.emit([{word} if word == "set" else word], tup_id=word, need_task_ids=word == "tasks"))

    def ack(self, tup_id):
        note("outcome acked", tup_id)

    def fail(self, tup_id):
        note("outcome failed", tup_id)


class Reliable(pystorm.ReliableSpout, Words):
    def ack(self, tup_id):
        note("outcome acked", tup_id, self.failed_tuples[tup_id], self.unacked_tuples[tup_id])
        super().ack(tup_id)


class Automatic(pystorm.Bolt):
    exit_on_exception = False
    ticked = False

    def process(self, tup):
        word = tup.values.word
        note("got", tup._replace(id=type(tup.id)), type(tup) is pystorm.Tuple, self._current_tups == [tup])
        self.auto_ack, self.auto_anchor = word != "hold", word != "loose"
        if word == "raise":
            raise ValueError(word)
        if word == "hold":
            self.held = tup.id
        elif word == "release":
            self.fail(self.held)
        elif word == "wide":
            self.emit([word, word])
        elif word == "direct":
            note("tasks", self.emit([word], stream="direct", direct_task=2, need_task_ids=True))
        elif word == "tasks":
            note("tasks", self.emit((word,), need_task_ids=True))
        elif word == "log":
            for level in (logging.DEBUG, logging.INFO, logging.WARNING):
                self.logger.log(level, "at level %d", level)
        else:
            for _ in range(2):
                self.emit(["bad" if word == "loose" else VALUES.get(word, word)])

    def process_tick(self, tup):
        if not self.ticked:
            note("tick", tup._replace(id=type(tup.id)), self.is_tick(tup))
        self.ticked = True


class OwnAck(Automatic):
    def ack(self, tup):
        if not self.is_tick(tup):
            note("acking", tup.values)
        super().ack(tup)


class Threaded(pystorm.Bolt):
    auto_ack = False

    def process(self, tup):
        threading.Thread(target=self.work, args=(tup,)).start()

    def work(self, tup):
        self.emit(tup.values, anchors=[tup])
        self.ack(tup)


class Groups:
    exit_on_exception = False

    def group_key(self, tup):
        return tup.values.word[0]

    def process_batches(self):
        if sum(map(len, self._batches.values())) + self.finished == len(self.storm_conf["words"]):
            super().process_batches()

    def initialize(self, conf, context):
        self.finished = 0

    def process_batch(self, key, tups):
        if tups:
            self.finished += len(tups)
            note("batch", key, [tup.values.word for tup in tups])
            if key == "r":
                raise ValueError(key)
            note("emit", self.emit([tups[0].values.word], need_task_ids=True))


class Batching(Groups, pystorm.BatchingBolt):
    pass


class Tickless(Groups, pystorm.TicklessBatchingBolt):
    secs_between_batches = 0.05


class Patient(pystorm.BatchingBolt):
    """Notes how many ticks its first batch took."""

    ticks_between_batches = 3
    ticks = 0

    def process_tick(self, tup):
        if self._batches:
            self.ticks += 1
            super().process_tick(tup)
        else:
            self.ack(tup)

    def process_batch(self, key, tups):
        note("batch", len(tups), "after ticks", self.ticks)


class Crash(pystorm.Bolt):
    def process(self, tup):
        raise ValueError("crash")

    def _exit(self, status):
        if status == 1:
            note("exits")
        super()._exit(status)


class Judge(pystorm.Bolt):
    auto_ack = False

    def process(self, tup):
        note("got", tup.stream, tup.values)
        (self.fail if tup.values[0] == "bad" else self.ack)(tup)


globals()[sys.argv[1]]().run()
