import queue
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import SINK_TASKS
from polystorm import Bolt, Spout
from probe import await_delivery, note, peak_megabytes


@pytest.mark.parametrize("seed", [1, 2])
def test_every_tuple_and_anchor_is_accounted_for_among_threads(host, seed):
    """Each input is a plan: who emits which words by which path, and how it is then finished.

    A rejected word must fail its own input. So a lost anchor shows as an ack, a
    stray one as a neighbour's fail, and a late one as the host's complaint.
    """

    class Busy(Bolt):
        auto_ack = False

        def initialize(self, conf, context):
            sys.setswitchinterval(1e-6)
            self.pool = ThreadPoolExecutor(4)

        def process(self, tup):
            self.follow(tup.values.now, None)
            if tup.values.helped:
                self.pool.submit(self.follow, tup.values.helped, None).result()
            if tup.values.later:
                self.pool.submit(self.finish, tup)
            else:
                self.finish(tup)

        def finish(self, tup):
            self.follow(tup.values.later, [tup])
            getattr(self, tup.values.verdict)(tup)

        def follow(self, plan, anchors):
            for path, word in plan:
                if path == "pause":
                    time.sleep(0.025)  # long enough for the flusher thread to step in
                    self.emit([word], anchors=anchors)
                elif path == "columns":
                    self.emit_columns([word], anchors=anchors)
                elif path == "ask":
                    self.emit([word, self.emit([word], "spare", anchors, need_task_ids=True)], "pairs", anchors)
                elif path == "tell":
                    self.emit([word, self.emit(["told"], anchors=anchors, need_task_ids=True)], "pairs", anchors)
                else:
                    self.emit([word], path, anchors)

    draw = random.Random(seed)

    def plan(name, chance):
        count = draw.randrange(5) if draw.random() < chance else 0
        paths = draw.choices([None, "default", "columns", "ask", "tell", "pause"], [600, 150, 100, 10, 10, 2], k=count)
        return [[path, f"{'bad' if draw.random() < 0.1 else 'ok'} {name}.{i}"] for i, path in enumerate(paths)]

    rows = [
        [plan(f"{i}n", 0.9), plan(f"{i}h", 0.1), plan(f"{i}l", 0.4), "fail" if draw.random() < 0.01 else "ack"]
        for i in range(3000)
    ]
    outputs = {"default": ["word"], "pairs": ["word", "tasks"], "spare": ["word"]}
    result = host.run_bolt(Busy, rows, fields=["now", "helped", "later", "verdict"], outputs=outputs, unread=["spare"])

    steps = [[step for part in row[:3] for step in part] for row in rows]
    replies = {"ask": [[]], "tell": [SINK_TASKS[:1]]}
    delivered = [row for row in result.rows if row != ["told"]]
    expected = [[word, *replies.get(path, [])] for plans in steps for path, word in plans]
    # The sort is stable, so this also checks the order of each input's words.
    assert sorted(delivered, key=lambda row: int(row[0].split()[1][:-3])) == expected
    doomed = [row[3] == "fail" or any("bad" in word for _, word in steps[i]) for i, row in enumerate(rows)]
    assert result.failed == [i for i in range(3000) if doomed[i]]
    assert result.acked == [i for i in range(3000) if not doomed[i]]


def test_a_background_thread_neither_loses_emits_nor_disturbs_anchors(host):
    class Noisy(Bolt):
        def initialize(self, conf, context):
            sys.setswitchinterval(1e-6)
            self.requests = queue.SimpleQueue()
            self.thread = threading.Thread(target=self.make_noise)
            self.thread.start()

        def make_noise(self):
            for number in iter(self.requests.get, None):
                self.emit([number])

        def process(self, tup):
            word, number = tup.values
            self.requests.put(number)
            self.emit([word])
            if number == 4999:
                self.requests.put(None)
                self.thread.join()

    rows = [["bad" if i % 3 == 0 else "ok", i] for i in range(5000)]
    result = host.run_bolt(Noisy, rows, fields=["word", "number"])
    assert [word for word in result.words if isinstance(word, int)] == list(range(5000))
    assert [word for word in result.words if isinstance(word, str)] == [word for word, _ in rows]
    assert result.failed == list(range(0, 5000, 3))


def test_threads_of_a_spout_each_get_their_own_outcomes(host):
    class Crowd(Spout):
        def initialize(self, conf, context):
            sys.setswitchinterval(1e-6)
            self.threads = [threading.Thread(target=self.speak, args=(name,)) for name in "abc"]
            self.turns = self.steps("main")

        def activate(self):
            for thread in self.threads:
                thread.start()

        def steps(self, name):
            for i in range(500):
                word = f"{'bad' if i % 7 == 0 else 'ok'} {name} {i}"
                self.emit([word], word, "default" if i % 5 == 0 else None, need_task_ids=i % 100 == 1)
                yield True

        def speak(self, name):
            all(self.steps(name))

        def next_tuple(self):
            if not next(self.turns, False) and not any(thread.is_alive() for thread in self.threads):
                self.finish()

        def ack(self, tup_id):
            note(("ok", tup_id))

        def fail(self, tup_id):
            note(("bad", tup_id))

    result = host.run_spout(Crowd, tuples=2000)
    for name in ("a", "b", "c", "main"):
        assert [int(word.split()[2]) for word in result.words if f" {name} " in word] == list(range(500))
    assert Counter(result.notes) == Counter((word.split()[0], word) for word in result.words)


def test_a_thread_may_finish_a_spout(binary):
    class Pushed(Spout):
        def activate(self):
            threading.Thread(target=self.push).start()

        def push(self):
            for i in range(1000):
                self.emit([i])
            self.finish()

    assert binary.run_spout(Pushed).words == list(range(1000))


def test_a_slow_call_does_not_hold_back_its_output(host):
    class Wait(Bolt):
        def process(self, tup):
            for word, stream in (("first", None), ("second", "default"), ("third", None)):
                self.emit([word], stream)
                await_delivery([word])

    assert host.run_bolt(Wait, [0]).acked == [0]


def test_a_slow_frame_does_not_look_hung(binary):
    """Quick tuples make frames large. Then one frame outlasts the timeout, and emits nothing."""

    class SlowDown(Bolt):
        def initialize(self, conf, context):
            note("started")

        def process(self, tup):
            if tup[0]:
                time.sleep(tup[0])

    result = binary.run_bolt(SlowDown, [0] * 5000 + [0.1] * 30, conf={"topology.subprocess.timeout.secs": 2})
    assert (len(result.acked), result.notes) == (5030, ["started"])


def test_a_thread_emits_in_flat_memory_while_the_bolt_is_idle(binary):
    class Idle(Bolt):
        auto_ack = False

        def process(self, tup):
            threading.Thread(target=self.flood, args=(tup,)).start()

        def flood(self, tup):
            self.emit(["first"], need_task_ids=True)  # closes the lane, even if process has yet to return
            before = peak_megabytes()
            for i in range(3000):
                self.emit([str(i) * 10_000])
            note(peak_megabytes() - before)
            self.ack(tup)

    assert binary.run_bolt(Idle, [0], unread=["default"]).notes[0] < 50


class FanOut(Bolt):
    def process(self, tup):
        before, long = peak_megabytes(), "x" * 100_000
        for i in range(2000):
            if tup[0] == "one long string":
                self.emit([long])
            else:
                self.emit([long + str(i)])
                self.emit([i], need_task_ids=True)
        self.emit([0], need_task_ids=True)  # returns once all has been sent
        note(peak_megabytes() - before)


@pytest.mark.parametrize("kind", ["one long string", "frequent flushes"])
def test_a_vast_fan_out_takes_flat_memory(binary, kind):
    assert binary.run_bolt(FanOut, [kind], unread=["default"]).notes[0] < 100
