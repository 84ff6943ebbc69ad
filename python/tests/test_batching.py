from polystorm import BatchingBolt
from probe import note


def test_groups_are_processed_when_full(host):
    class ByParity(BatchingBolt):
        batch_size = 10
        secs_between_batches = 3600

        def group_key(self, tup):
            return tup[0] % 2

        def process_batch(self, key, tups):
            numbers = [tup[0] for tup in tups]
            self.emit(["bad" if 25 in numbers else "ok", key, numbers])

    outputs = {"default": ["word", "key", "numbers"]}
    result = host.run_bolt(ByParity, range(200), outputs=outputs, conf={"topology.message.timeout.secs": 7200})
    starts = [tens + key for tens in range(0, 200, 20) for key in (0, 1)]
    assert [row[1:] for row in result.rows] == [[start % 2, list(range(start, start + 20, 2))] for start in starts]
    assert result.failed == list(range(21, 41, 2))
    assert len(result.acked) == 190


def test_groups_are_processed_when_old(storm):
    class Patient(BatchingBolt):
        secs_between_batches = 0.1

        def process_batch(self, key, tups):
            self.emit([len(tups)])

    result = storm.run_bolt(Patient, range(5))
    assert (sum(result.words), result.acked) == (5, [0, 1, 2, 3, 4])


def test_a_group_never_waits_until_its_tuples_time_out(storm):
    class Sluggish(BatchingBolt):
        secs_between_batches = 3600

        def process_batch(self, key, tups):
            pass

    assert storm.run_bolt(Sluggish, ["a"], conf={"topology.message.timeout.secs": 0.2}).acked == [0]


def test_what_is_left_is_processed_before_the_end(binary):
    class Rest(BatchingBolt):
        batch_size = 4
        secs_between_batches = 3600

        def process_batch(self, key, tups):
            self.emit([len(tups)])

        def end_of_input(self):
            self.emit(["end"])

    result = binary.run_bolt(Rest, range(10), conf={"topology.message.timeout.secs": 7200})
    assert (result.words, len(result.acked)) == ([4, 4, 2, "end"], 10)


def test_groups_are_processed_on_ticks_if_asked(storm):
    class Ticking(BatchingBolt):
        secs_between_batches = 3600
        ticks_between_batches = 2

        def process_tick(self, tup):
            note("tick")

        def process_batch(self, key, tups):
            note(len(tups))

    result = storm.run_bolt(Ticking, range(3), tick=0.01, conf={"topology.message.timeout.secs": 7200})
    assert result.notes == ["tick", "tick", 3, "tick"]


def test_raising_fails_only_the_tuple_or_group(host):
    class Picky(BatchingBolt):
        batch_size = 2

        def group_key(self, tup):
            return tup[0][0]

        def process_batch(self, key, tups):
            if key == "b":
                raise ValueError

    result = host.run_bolt(Picky, ["a1", "b1", "", "a2", "b2"], warnings=True)
    assert (result.acked, result.failed) == ([0, 3], [1, 2, 4])


def test_process_may_filter_and_hurry(storm):
    class Sentences(BatchingBolt):
        secs_between_batches = 3600

        def process(self, tup):
            if tup[0] == ".":
                self.ack(tup)
                self.process_batches()
            else:
                super().process(tup)

        def process_batch(self, key, tups):
            self.emit(["".join(tup[0] for tup in tups)])

    result = storm.run_bolt(Sentences, "ab.c.", conf={"topology.message.timeout.secs": 7200})
    assert (result.words, len(result.acked)) == (["ab", "c"], 5)
