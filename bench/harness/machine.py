"""Describes the machine, so that a table can be read on its own."""

import os
import platform
import re
import subprocess
import time
from pathlib import Path

from . import install
from .corpus import SENTENCES, WORDS_PER_SENTENCE, Corpus


def describe(with_java: bool) -> str:
    """Return the hardware, the runtimes, and a yardstick of the processor's speed."""
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    facts = [
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}",
        f"{memory / 2**30:.0f} GiB",
        f"{platform.system()} {platform.release()}",
        _version(install.python()),
        _version("ruby").partition(" (")[0],
    ]
    if with_java:
        facts.append(_version("java"))
    return f"{', '.join(facts)}. A plain Python loop counts {_plain_loop() / 1e6:.1f} M words/s."


def _version(program: str | Path) -> str:
    return subprocess.check_output([program, "--version"], text=True).splitlines()[0]


def _plain_loop() -> float:
    sentences = Corpus.generate(seed=0).sentences
    counts: dict[str, int] = {}
    started = time.perf_counter()
    for sentence in sentences:
        for word in sentence.split():
            counts[word] = counts.get(word, 0) + 1
    return SENTENCES * WORDS_PER_SENTENCE / (time.perf_counter() - started)
