"""Bolts whose work comes at the end of their input. The argument names the one to run."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from polystorm import BatchingBolt, Bolt


class Trailer(Bolt):
    def process(self, tup):
        self.emit(tup.values)

    def end_of_input(self):
        self.emit(["trailer"])


class Total(BatchingBolt):
    secs_between_batches = 3600
    total = 0

    def process_batch(self, key, tups):
        self.total += len(tups)

    def end_of_input(self):
        self.emit([self.total])


class Pool(Bolt):
    """Acks at once, and emits from a pool that is still busy when the process is told to end."""

    def initialize(self, conf, context):
        self.cleaned = threading.Event()
        self.pool = ThreadPoolExecutor(1)

    def process(self, tup):
        self.pool.submit(self.work, tup.values)

    def work(self, values):
        self.cleaned.wait()
        self.emit(values, anchors=[])

    def cleanup(self):
        self.cleaned.set()


class Stuck(Bolt):
    def process(self, tup):
        pass

    def end_of_input(self):
        threading.Event().wait()


class Broken(Bolt):
    def process(self, tup):
        raise OSError("the database is down")


globals()[sys.argv[1]]().run()
