import sys
import threading
import time

import pytest
from harness import SINK_TASKS
from polystorm import Bolt, EmitError
from probe import note


def test_emits_are_anchored_to_the_input_in_hand(host):
    class Split(Bolt):
        def process(self, tup):
            for word in tup.values[0].split():
                self.emit([word])

    lines = ["a b", "", "c bad d", "", "", "bad", "e"] * 200
    result = host.run_bolt(Split, lines)
    assert result.words == " ".join(lines).split()
    assert result.failed == [i for i, line in enumerate(lines) if "bad" in line]
    assert result.acked == [i for i, line in enumerate(lines) if "bad" not in line]


def test_raising_fails_only_that_tuple(host):
    class Invert(Bolt):
        def process(self, tup):
            self.emit([1 / tup.values[0]])

    numbers = [i % 100 for i in range(500)]
    result = host.run_bolt(Invert, numbers, warnings=True)
    assert result.failed == [0, 100, 200, 300, 400]
    assert result.words == [1 / n for n in numbers if n]
    assert "ZeroDivisionError" in result.log
    assert "Invert.py" in result.log
    assert "_bolt_driver.py" not in result.log


def test_an_exception_that_is_vast_or_unprintable_fails_only_its_tuple(host):
    class Raise(Bolt):
        def process(self, tup):
            if tup.values[0] == "vast":
                raise ValueError("x" * (17 << 20))
            if tup.values[0] == "unprintable":
                raise type("Unprintable", (Exception,), {"__str__": None})()

        def initialize(self, conf, context):
            note("started")

    result = host.run_bolt(Raise, ["vast", "unprintable", "fine"], warnings=True)
    assert (result.failed, result.acked, result.notes) == ([0, 1], [2], ["started"])


def test_fields_by_name_and_attributes(host):
    class Look(Bolt):
        def process(self, tup):
            note((tup.values.count, tup["user-id"], tup[1], tup.values._asdict(), tup.values == (7, 2)))
            note((tup.component, tup.stream, tup.task, tup.fields))
            note((self.topology_name, self.component_name, self.task_id, self.storm_conf["colour"]))
            for look in (lambda: tup["cuont"], lambda: tup.values.cuont):
                try:
                    look()
                except (KeyError, AttributeError) as error:
                    note((type(error), error.args[0]))

    result = host.run_bolt(Look, [[7, 2]], fields=["user-id", "count"], conf={"colour": "red"})
    complaint = "the tuple has no field 'cuont', only: user-id, count"
    assert result.notes == [
        (2, 7, 2, {"user-id": 7, "count": 2}, True),
        ("feed", "default", 1, ("user-id", "count")),
        ("trial", "main", 2, "red"),
        (KeyError, complaint),
        (AttributeError, complaint),
    ]


def test_tuples_of_no_values(host):
    class Pass(Bolt):
        def process(self, tup):
            self.emit(tup.values)

    result = host.run_bolt(Pass, [[]] * 50, fields=[], outputs={"default": []})
    assert (result.rows, result.acked) == ([[]] * 50, list(range(50)))


def test_manual_anchors_and_acks(host):
    class Pair(Bolt):
        auto_ack = auto_anchor = False
        held = None

        def process(self, tup):
            self.emit(["bad, but unanchored"])
            if self.held is None:
                self.held = tup
                return
            first, self.held = self.held, None
            self.emit([first[0]], anchors=[first, tup.id])
            self.emit([tup[0]], anchors=[tup])
            self.ack(tup)
            self.ack(first.id)

    result = host.run_bolt(Pair, ["a", "b", "bad", "c", "d", "bad"] * 100, loses=True)
    assert result.failed == [i for i in range(600) if i % 6 in (2, 3, 5)]
    assert len(result.acked) == 300


def test_a_verdict_by_hand_is_not_repeated(host):
    class Decide(Bolt):
        def process(self, tup):
            if "ack" in tup[0]:
                self.ack(tup)
            if "fail" in tup[0]:
                self.fail(tup)

    result = host.run_bolt(Decide, ["ack", "fail", ""] * 100)
    assert result.failed == list(range(1, 300, 3))
    assert len(result.acked) == 200


def test_without_auto_fail_a_tuple_that_raised_is_left_to_the_bolt(host):
    class Forgive(Bolt):
        auto_fail = False

        def process(self, tup):
            if tup[0] == "raise":
                self.held = tup
                raise ValueError
            self.ack(self.held)

    assert host.run_bolt(Forgive, ["raise", "release"], warnings=True).acked == [0, 1]


def test_streams_keep_their_order_and_anchors(host):
    class Sort(Bolt):
        def process(self, tup):
            word, number = tup.values
            if number % 50 < 30 and number % 3:
                self.emit([word, number], stream="pairs")
            elif number % 50 >= 48:
                self.emit([word])

    rows = [["bad" if i % 7 == 0 else "ok", i] for i in range(1000)]
    outputs = {"default": ["word"], "pairs": ["word", "number"]}
    result = host.run_bolt(Sort, rows, fields=["word", "number"], outputs=outputs)
    passed = [row for row in rows if (row[1] % 50 < 30 and row[1] % 3) or row[1] % 50 >= 48]
    expected = [("pairs", row) if row[1] % 50 < 30 else ("default", row[:1]) for row in passed]
    assert [delivery[:2] for delivery in result.deliveries] == expected
    assert result.failed == [number for word, number in passed if word == "bad"]


def test_direct_emits_and_task_ids(host):
    class Aim(Bolt):
        def process(self, tup):
            word, task = tup.values
            direct = self.emit([word], stream="direct", direct_task=task, need_task_ids=True)
            unread = self.emit([word], stream="spare", need_task_ids=True)
            note((direct, unread, self.emit([f"bad {word}" if word == "c" else word], need_task_ids=True)))

    first, second = SINK_TASKS
    rows = [["a", second], ["b", first], ["c", second]]
    outputs = {"default": ["word"], "direct": ["word"], "spare": ["word"]}
    result = host.run_bolt(Aim, rows, fields=["word", "task"], outputs=outputs, unread=["spare"])
    assert result.notes == [([task], [], [first]) for _, task in rows]
    assert sorted([values[0], task] for stream, values, task in result.deliveries if stream == "direct") == rows
    assert result.failed == [2]


def test_a_mistaken_call_raises_at_once_with_the_remedy(host):
    class Blunder(Bolt):
        def process(self, tup):
            for mistake in (
                lambda: self.emit("w"),
                lambda: self.emit([1, 2]),
                lambda: self.emit([1], stream="nope"),
                lambda: self.emit([1], direct_task=99),
                lambda: self.emit([1], anchors=tup),
                lambda: self.ack("1"),
                lambda: self.emit_columns("word"),
                lambda: self.emit_columns([1], [1, 2], stream="pairs"),
            ):
                try:
                    mistake()
                except (EmitError, TypeError) as error:
                    note(str(error))

    result = host.run_bolt(Blunder, [0], outputs={"default": ["word"], "pairs": ["a", "b"]})
    assert result.notes == [
        "emit takes a list of values, not str: write emit([value])",
        "stream 'default' declares 1 values (word), but the emit has 2: change the emit or the outputs",
        "stream 'nope' is not declared (this component has: default, pairs): add it to outputs",
        "direct_task must be the number of a task, not 99",
        "anchors takes a list of tuples: write anchors=[tup]",
        "expected an input Tuple or its id, not '1'",
        "emit_columns takes a list of values for each field; for one tuple, use emit",
        "emit_columns needs columns of one length, not [1, 2]",
    ]
    assert (result.rows, result.acked) == ([], [0])


def test_a_tick_may_be_anchored_to_and_acked(host):
    class Release(Bolt):
        auto_ack = False

        def initialize(self, conf, context):
            self.held = []

        def process(self, tup):
            self.held.append(tup)

        def process_tick(self, tick):
            note((self.is_tick(tick), tick.values[0]))
            while self.held:
                tup = self.held.pop(0)
                self.emit(tup.values, anchors=[tick, tup])
                self.ack(tup)
            self.ack(tick)

    result = host.run_bolt(Release, ["a", "bad", "b"], tick=0.05)
    assert (result.words, result.failed) == (["a", "bad", "b"], [1])
    assert set(result.notes) == {(True, 0.05)}


def test_process_batch_and_emit_columns(host):
    class Measure(Bolt):
        def process_batch(self, batch):
            words = batch.column("word")
            assert [tup.values for tup in batch] == [tup.values for tup in batch[:]]
            assert (batch[-1].values.word, batch.component, batch.stream) == (words[-1], "feed", "default")
            note(batch.column(-1))
            self.emit_columns(words, map(len, words))

    words = ["bad" if i == 700 else "x" * (i % 5) for i in range(1000)]
    rows = [[word, i] for i, word in enumerate(words)]
    result = host.run_bolt(Measure, rows, fields=["word", "position"], outputs={"default": ["word", "length"]})
    assert result.rows == [[word, len(word)] for word in words]
    assert [result.failed] == [positions for positions in result.notes if 700 in positions]
    assert len(result.acked) + len(result.failed) == 1000


def test_raising_in_process_batch_spares_what_was_acked(binary):
    class Choke(Bolt):
        def process_batch(self, batch):
            note((batch[0][0], len(batch)))
            self.ack(batch[0])
            raise ValueError

    result = binary.run_bolt(Choke, range(1000), warnings=True)
    assert max(size for _, size in result.notes) > 1
    assert result.acked == [first for first, _ in result.notes]
    assert len(result.acked) + len(result.failed) == 1000
    assert "already finished" not in result.log


def test_hooks_come_in_order_and_the_end_may_emit(binary):
    class Total(Bolt):
        def initialize(self, conf, context):
            self.total = 0
            self.emit(["start"])

        def process(self, tup):
            self.total += tup[0]

        def process_tick(self, tup):
            self.emit(["last tick"])

        def end_of_input(self):
            self.emit([self.total])
            note("end")

        def cleanup(self):
            note("cleanup")

    result = binary.run_bolt(Total, range(100), tick=3600)
    assert (result.words, result.notes) == (["start", "last tick", 4950], ["end", "cleanup"])


def test_exit_on_exception_restarts_the_bolt_without_cleanup(binary):
    class Brittle(Bolt):
        exit_on_exception = True

        def process(self, tup):
            self.broken = True
            threading.Thread(target=time.sleep, args=(3600,)).start()
            raise ValueError("cracked")

        def cleanup(self):
            note(hasattr(self, "broken"))

    result = binary.run_bolt(Brittle, ["a"], warnings=True)
    assert result.failed == [0]
    assert True not in result.notes
    assert "ValueError: cracked" in result.log


def test_sys_exit_ends_the_process_despite_its_threads(storm):
    class Quit(Bolt):
        def process(self, tup):
            threading.Thread(target=time.sleep, args=(3600,), name="sleeper").start()
            sys.exit(1)

    assert "threads still running (sleeper)" in storm.run_bolt(Quit, ["a"], status=1).log


class Coroutine(Bolt):
    async def process(self, tup):
        self.emit(tup.values)


class Generator(Bolt):
    def process(self, tup):
        yield tup.values


@pytest.mark.parametrize("bolt", [Coroutine, Generator])
def test_a_process_that_would_never_run_is_refused(binary, bolt):
    assert "process must be a plain function" in binary.run_bolt(bolt, ["a"], status=1, warnings=True).log


def test_an_input_with_the_wrong_number_of_values_is_failed(storm):
    class Ignore(Bolt):
        def process(self, tup):
            pass

    result = storm.run_bolt(Ignore, [[], ["a"], ["a", "b"]])
    assert result.failed == [0, 2]
    assert "feed declares 1 values, but emitted 2" in result.log


@pytest.mark.parametrize("auto_anchor", [True, False])
def test_anchors_and_acks_by_hand_mix_with_plain_emits(host, auto_anchor):
    class Mixed(Bolt):
        auto_ack = False

        def initialize(self, conf, context):
            self.auto_anchor = conf["auto_anchor"]

        def process(self, tup):
            for way in tup[0].split():
                word = "bad" if way.isupper() else "good"
                self.emit([word], anchors={"n": [tup], "p": None, "e": []}[way.lower()])
            self.ack(tup)

    # Each letter is an emit with its anchor named, plain, or with empty anchors. A capital's tuple fails.
    inputs = ["n n", "n N", "n", "p p", "p P", "n P n", "p N p", "n E n", "N", "p"] * 20
    result = host.run_bolt(Mixed, inputs, conf={"auto_anchor": auto_anchor}, warnings=True, loses=True)
    assert result.failed == [i for i, ways in enumerate(inputs) if "N" in ways or (auto_anchor and "P" in ways)]
    assert len(result.acked) + len(result.failed) == len(inputs)
    assert len(result.rows) == len(" ".join(inputs).split())


def test_a_process_hidden_by_process_batch_draws_a_warning(binary):
    class Both(Bolt):
        def process(self, tup):
            pass

        def process_batch(self, batch):
            pass

    assert "Both.process_batch is called in place of process" in binary.run_bolt(Both, ["a"], warnings=True).log


def test_a_process_batch_may_call_process(binary):
    class Delegate(Bolt):
        def process(self, tup):
            self.emit(tup.values)

        def process_batch(self, batch):
            super().process_batch(batch)

    assert binary.run_bolt(Delegate, ["a"]).words == ["a"]
