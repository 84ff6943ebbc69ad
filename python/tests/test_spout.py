import time

from harness import SINK_TASKS
from polystorm import ReliableSpout, Spout
from probe import note


def test_each_tracked_tuple_gets_one_outcome_under_its_own_id(host):
    class Ids(Spout):
        def next_tuple(self):
            for tup_id in (0, "", None, False, (1, 2), frozenset("a"), 0):
                self.emit(["ok"], tup_id)
                self.emit(["bad"], tup_id)
            self.finish()

        def ack(self, tup_id):
            note(("ack", repr(tup_id)))

        def fail(self, tup_id):
            note(("fail", repr(tup_id)))

    result = host.run_spout(Ids, tuples=14, loses=True)
    ids = [0, "", False, (1, 2), frozenset("a"), 0]
    assert result.words == ["ok", "bad"] * 7
    assert sorted(result.notes) == sorted((outcome, repr(i)) for outcome in ("ack", "fail") for i in ids)


def test_streams_direct_emits_and_task_ids(host):
    class Mixed(Spout):
        def initialize(self, conf, context):
            self.last_sink = max(map(int, context["task->component"]))

        def next_tuple(self):
            self.emit(["a"], 1)
            self.emit(["bad", 1], 2, stream="pairs")
            self.emit(["b", 2], stream="pairs")
            self.emit(["c", 3], 3, stream="pairs")
            self.emit(["bad", 4], 4, stream="pairs")
            self.emit(["d"], 5)
            note(self.emit(["bad"], 6, need_task_ids=True))
            note(self.emit(["e"], 7, stream="direct", direct_task=self.last_sink, need_task_ids=True))
            self.finish()

        def fail(self, tup_id):
            note(tup_id)

    outputs = {"default": ["word"], "pairs": ["word", "number"], "direct": ["word"]}
    result = host.run_spout(Mixed, tuples=8, outputs=outputs)
    first, second = SINK_TASKS
    words = [values[0] for _, values, task in result.deliveries if task == first]
    assert words == ["a", "bad", "b", "c", "bad", "d", "bad"]
    assert ("direct", ["e"], second) in result.deliveries
    assert result.notes == [[first], [second], 2, 4, 6]


def test_a_finished_spout_may_replay(host):
    class Replay(Spout):
        def next_tuple(self):
            self.emit(["flaky"], "flaky")
            self.finish()

        def fail(self, tup_id):
            self.emit([tup_id], tup_id)

        def ack(self, tup_id):
            note(tup_id)

    result = host.run_spout(Replay, tuples=2)
    assert (result.words, result.notes) == (["flaky", "flaky"], ["flaky"])


def test_emits_after_finish_in_the_same_call_come_before_the_end(binary):
    class Hasty(ReliableSpout):
        def next_tuple(self):
            self.finish()
            time.sleep(0.2)  # time for a host that had been told to stop the spout
            self.emit(["flaky"])

    assert binary.run_spout(Hasty).words == ["flaky", "flaky"]


def test_max_spout_pending_is_obeyed(binary):
    class Counting(Spout):
        emitted = acked = most = 0

        def next_tuple(self):
            self.emitted += 1
            self.emit([self.emitted], self.emitted)
            self.most = max(self.most, self.emitted - self.acked)
            if self.emitted == 500:
                self.finish()

        def ack(self, tup_id):
            self.acked += 1

        def cleanup(self):
            note((self.acked, self.most))

    assert binary.run_spout(Counting, conf={"topology.max.spout.pending": 3}).notes == [(500, 3)]


def test_storm_gets_one_call_for_each_command(storm):
    class Calls(Spout):
        def activate(self):
            note("activate")

        def next_tuple(self):
            note("next")
            self.emit(["a"], 1)

        def ack(self, tup_id):
            note("ack")

        def deactivate(self):
            note("deactivate")

    assert storm.run_spout(Calls, tuples=1).notes == ["activate", *["next", "ack"] * 4, "deactivate"]


def test_an_exception_ends_the_process(storm):
    class Broken(Spout):
        def next_tuple(self):
            self.emit(["last"])
            raise ValueError("dry")

    result = storm.run_spout(Broken, tuples=2, status=1)
    assert result.words == ["last"]
    assert "ValueError: dry" in result.log


def test_without_exit_on_exception_no_outcome_is_missed(host):
    class Tough(Spout):
        exit_on_exception = False

        def next_tuple(self):
            for i in range(6):
                self.emit(["bad" if i % 2 else "ok"], i)
            self.finish()
            raise ValueError

        def ack(self, tup_id):
            note(tup_id)
            raise ValueError

        fail = ack

    assert sorted(host.run_spout(Tough, tuples=6, warnings=True).notes) == [0, 1, 2, 3, 4, 5]


def test_reliable_spout_replays_the_values_as_emitted(host):
    class Reuse(ReliableSpout):
        def next_tuple(self):
            row = ["flaky", [1]]
            self.emit(row, "id", stream="pairs")
            row[1].append(2)
            self.emit(["flaky, with no id"])
            self.emit(["ok"], "id")
            self.finish()

        def ack(self, tup_id):
            note(f"ack {tup_id}")

        def fail(self, tup_id):
            note(f"fail {tup_id}")

    result = host.run_spout(Reuse, tuples=5, outputs={"default": ["word"], "pairs": ["word", "list"]})
    flaky = [("pairs", ["flaky", [1]]), ("default", ["flaky, with no id"])]
    assert [delivery[:2] for delivery in result.deliveries] == [*flaky, ("default", ["ok"]), *flaky]
    assert sorted(result.notes) == ["ack None", "ack id", "ack id", "fail None", "fail id"]


def test_reliable_spout_loses_nothing_under_load(binary):
    class Many(ReliableSpout):
        count = 0

        def next_tuple(self):
            self.emit([f"flaky {self.count}" if self.count % 10 == 0 else self.count], self.count)
            self.count += 1
            if self.count == 5000:
                self.finish()

        def ack(self, tup_id):
            note(tup_id)

    result = binary.run_spout(Many)
    assert sorted(result.notes) == list(range(5000))
    assert len(result.rows) == 5500


def test_reliable_spout_gives_up_after_max_fails(host):
    class Quitter(ReliableSpout):
        max_fails = 2

        def next_tuple(self):
            self.emit(["bad", b"\xff"], 7)
            self.finish()

        def give_up(self, tup_id, values, reason):
            note((tup_id, values))

    result = host.run_spout(Quitter, tuples=3, outputs={"default": ["word", "data"]})
    assert (result.words, result.notes) == (["bad"] * 3, [(7, ["bad", b"\xff"])])


def test_reliable_spout_ends_a_run_that_cannot_finish(binary):
    class Stubborn(ReliableSpout):
        def next_tuple(self):
            self.emit(["bad"])
            self.emit(["ok"])
            self.finish()

    result = binary.run_spout(Stubborn, status=1, warnings=True)
    assert result.words == ["bad", "ok", "bad", "bad", "bad", "bad"]
    assert "has failed 5 times, such as ['bad']" in result.log
    assert "rejected" in result.log


def test_storms_spelling_of_next_tuple_is_refused(binary):
    class Camel(Spout):
        def nextTuple(self):
            self.emit(["a"])

    assert "Camel.nextTuple would never be called" in binary.run_spout(Camel, status=1, warnings=True).log
