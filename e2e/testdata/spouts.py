"""Spouts for either library. The argument names the one to run."""

import os
import sys

from journal import announce, first_time, happened, note
from library import Spout


class Journaled(Spout):
    """Notes in spout.log what the host tells it."""

    def activate(self):
        note("spout.log", "activate")

    def deactivate(self):
        note("spout.log", "deactivate")
        announce("deactivated")

    def ack(self, tup_id):
        note("spout.log", "ack", tup_id)

    def fail(self, tup_id):
        note("spout.log", "fail", tup_id)


class Numbers(Journaled):
    """Emits 1, 2, 3 and so on, each with itself as id. After `count` of them it idles."""

    last = 0

    def next_tuple(self):
        if self.last != self.storm_conf.get("count"):
            self.last += 1
            note("spout.log", "emit", self.last)
            self.emit([self.last], tup_id=self.last, need_task_ids=self.storm_conf.get("need_task_ids", False))


class Finite(Numbers):
    """Says when its input has ended, which only our SDK can."""

    def next_tuple(self):
        super().next_tuple()
        if self.last == self.storm_conf["count"]:
            self.finish()


class ExitsOnce(Journaled):
    """Exits with `status` while a bolt holds its tuples. Its successor emits one more."""

    def initialize(self, conf, context):
        self.doomed = first_time("born")
        self.values = ["old", "bad"] if self.doomed else ["new"]

    def next_tuple(self):
        if self.values:
            value = self.values.pop()
            self.emit([value], tup_id=value)
        elif not self.doomed:
            announce("reborn")
        elif happened("arrived"):
            os._exit(self.storm_conf["status"])


class BrokenAtStart(Spout):
    def initialize(self, conf, context):
        raise RuntimeError("no database")


if __name__ == "__main__":
    globals()[sys.argv[1]]().run()
