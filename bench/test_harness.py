"""Tests of the parts that decide whether a run is right and a target is met."""

import unittest
from collections import Counter

from harness import jobs, report, trial
from harness.corpus import Corpus
from harness.errors import BenchError
from harness.rows import jobs_of

CORPUS = Corpus(["oak elm", "oak ash"])
THREE_ACKED = {"emitted": 3, "acked": 3, "failed": 0}
COUNTS_OF_THREE = {"oak": 3, "elm": 2, "ash": 1}


class AnswerTest(unittest.TestCase):
    def test_expected_counts_match_a_plain_loop(self) -> None:
        for emitted in range(7):
            words = (word for n in range(emitted) for word in CORPUS.sentences[n % 2].split())
            self.assertEqual(CORPUS.counts(emitted), Counter(words))

    def test_the_right_answer_passes(self) -> None:
        trial.check(THREE_ACKED, COUNTS_OF_THREE, CORPUS)

    def test_a_lost_repeated_or_invented_word_is_refused(self) -> None:
        lost = {"oak": 3, "elm": 2}
        for counts in (lost, COUNTS_OF_THREE | {"oak": 4}, COUNTS_OF_THREE | {"fir": 1}):
            with self.subTest(counts), self.assertRaisesRegex(BenchError, "counts are wrong"):
                trial.check(THREE_ACKED, counts, CORPUS)

    def test_a_sentence_without_exactly_one_ack_is_refused(self) -> None:
        for change in ({"acked": 2, "failed": 1}, {"acked": 2}, {"acked": 4}):
            with self.subTest(change), self.assertRaisesRegex(BenchError, "of 3 sentences"):
                trial.check(THREE_ACKED | change, COUNTS_OF_THREE, CORPUS)


class TableTest(unittest.TestCase):
    def test_rows_share_jobs(self) -> None:
        shared = [jobs.SDK, jobs.STORM_PYSTORM, jobs.BYTEWAX, jobs.PYSTORM]
        self.assertEqual(list(jobs_of(["1", "3"])), shared)

    def test_throughput_compares_medians(self) -> None:
        results = {
            jobs.GO: [{"sentences_per_second": rate} for rate in (90e3, 20e3, 30e3)],
            jobs.STORM_JAVA: [{"sentences_per_second": 10e3}],
        }
        self.assertIn(
            "| 300 K words/s (200 to 900) | Storm, Java | 100 K words/s | 3x | 2x: met | 6x: **not met** |",
            report.table(["6"], results),
        )

    def test_latency_takes_the_better_setting_for_each_percentile(self) -> None:
        results = {
            jobs.SDK_PACED: [{"p50": 0.002, "p99": 0.002}],
            jobs.STORM_PACED: [{"p50": 0.001, "p99": 0.009}],
            jobs.STORM_PACED_PARK: [{"p50": 0.003, "p99": 0.005}],
        }
        table = report.table(["14"], results)
        self.assertIn("| 1 ms | 0.5x | 1x: **not met** |", table)
        self.assertIn("| 5 ms | 2.5x | 1x: met |", table)
