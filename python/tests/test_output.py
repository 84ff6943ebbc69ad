import ctypes
import logging
import multiprocessing
import os
import re
import subprocess
import sys

import pytest
from polystorm import Bolt
from probe import note


@pytest.mark.parametrize("env", [{}, {"PYTHONUNBUFFERED": "1"}], ids=["buffered", "unbuffered"])
def test_nothing_on_standard_output_reaches_the_protocol(host, env):
    class Chatty(Bolt):
        def process(self, tup):
            print("from print\nend")
            os.write(1, b"from the descriptor\nend\n")
            subprocess.run(["echo", "from a subprocess\nend"], check=True)
            libc = ctypes.CDLL(None)
            libc.puts(b"from C\nend")
            libc.fflush(None)
            self.emit([subprocess.check_output(["cat"], text=True) + sys.stdin.read() + tup[0]])

    result = host.run_bolt(Chatty, "ab", env=env)
    assert (result.words, result.acked) == (["a", "b"], [0, 1])
    for source in ("print", "the descriptor", "a subprocess", "C"):
        assert f"from {source}" in result.log


class Early(Bolt):
    def __init__(self):
        print("printed early")
        self.log("logged early")
        try:
            self.emit(["early"])
        except RuntimeError as error:
            note(str(error))

    def process(self, tup):
        self.emit(tup.values)


def test_output_from_before_run_goes_to_the_log(host):
    result = host.run_bolt(Early, "a")
    assert result.words == ["a"]
    assert "printed early" in result.log
    assert "logged early" in result.log
    assert "only from initialize() on" in result.notes[0]


def test_unbuffered_output_from_before_run_costs_only_a_warning(binary):
    result = binary.run_bolt(Early, "a", env={"PYTHONUNBUFFERED": "1"}, warnings=True)
    assert result.words == ["a"]
    assert re.search(r"warning: .*printed early", result.log)


def test_a_forked_process_cannot_write_frames(host):
    class Fork(Bolt):
        def process(self, tup):
            child = multiprocessing.get_context("fork").Process(target=self.in_child)
            child.start()
            child.join()
            self.emit([child.exitcode])

        def in_child(self):
            self.logger.info("from the fork")
            self.emit(["lost"])

    result = host.run_bolt(Fork, "a")
    assert result.words == [1]
    assert "from the fork" in result.log
    assert "not from a forked process" in result.log


def test_logs_keep_their_level(host):
    class Talk(Bolt):
        def process(self, tup):
            self.log("plain")
            self.log("by name", "warning")
            self.log("by number", logging.ERROR)
            self.logger.warning("by %s", "logger")
            logging.getLogger("library").error("by a library")
            self.logger.debug("too fine")
            self.raise_exception(ValueError("only reported"))

    result = host.run_bolt(Talk, "a", warnings=True)
    levels = {"by name": "warning", "by number": "error", "by logger": "warning", "by a library": "error"}
    for message, level in levels.items():
        assert re.search(f"{level}: .*{message}", result.log)
    assert "plain" in result.log
    assert not re.search("(warning|error): .*plain", result.log)
    assert "too fine" not in result.log
    assert "ValueError: only reported" in result.log
    assert result.acked == [0]


class Measure(Bolt):
    def process(self, tup):
        self.report_metric("seen")
        self.report_metric("sum", tup[0])
        self.report_gauge("latest", tup[0])

    def cleanup(self):
        self.report_metric("sum", 7)


def test_metrics_reach_the_summary(binary):
    log = binary.run_bolt(Measure, range(40)).log
    for name, value in {"seen": 40, "sum": 787, "latest": 39}.items():
        assert re.search(rf"\b{name}\W+{value}\b", log), log


def test_metrics_are_kept_from_storm(storm):
    assert storm.run_bolt(Measure, range(3)).acked == [0, 1, 2]
