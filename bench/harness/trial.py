"""One run of one job: lay out its folder, run it, check its answer."""

import json
import shlex
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import install, process
from .corpus import Corpus
from .engines import Polystorm
from .errors import BenchError
from .jobs import Job

Readings = Mapping[str, float]
"""What a run measured: the spout's report, `startup` and `peak_memory`."""

# Time allowed beyond the warm-up and the window, for starting and draining.
GRACE_SECONDS = 90
LOG_LINES_SHOWN = 30

SCRIPT = """\
#!/bin/sh
# Runs this job as the benchmark does. Arguments go to the engine.
cd "$(dirname "$0")" || exit
rm -f spout.json counts.json
unset PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONPATH RUBYOPT RUBYLIB
export PATH={python_folder}:"$PATH"
exec {command} "$@"
"""


@dataclass(frozen=True)
class Timing:
    """Seconds to measure for, and to warm up for if not the job's own."""

    window: float
    warmup: float | None = None


def run(job: Job, corpus: Corpus, timing: Timing, folder: Path) -> Readings:
    """Run the job in the folder, and raise BenchError unless its answer is right."""
    warmup = job.warmup if timing.warmup is None else timing.warmup
    plan = {"warmup": warmup, "window": timing.window, "per_call": job.per_call, "rate": job.rate}
    script, log = _lay_out(job, corpus, plan, folder), folder / "output.log"
    try:
        launched_at = time.time()
        with process.launch(script, log) as engine:
            engine.wait_for(folder / "counts.json", warmup + timing.window + GRACE_SECONDS)
            peak_memory = engine.peak_memory()
            if isinstance(job.engine, Polystorm):
                engine.stop()
        readings: dict[str, float] = json.loads((folder / "spout.json").read_text())
        check(readings, json.loads((folder / "counts.json").read_text()), corpus)
    except BenchError as error:
        tail = log.read_text(errors="replace").splitlines()[-LOG_LINES_SHOWN:]
        raise BenchError("\n".join([f"{job.name}: {error}", *tail])) from None
    readings["startup"] = readings["first_ack_at"] - launched_at
    if peak_memory is not None:
        readings["peak_memory"] = peak_memory
    return readings


def check(report: Readings, counts: Mapping[str, int], corpus: Corpus) -> None:
    """Raise BenchError unless every sentence was acked and every word counted exactly once."""
    emitted, acked, failed = (int(report[key]) for key in ("emitted", "acked", "failed"))
    if failed or acked != emitted:
        raise BenchError(f"of {emitted} sentences, {acked} were acked and {failed} failed")
    expected = corpus.counts(emitted)
    wrong = sorted(w for w in expected.keys() | counts.keys() if counts.get(w, 0) != expected[w])
    if wrong:
        word = wrong[0]
        raise BenchError(f"{len(wrong)} counts are wrong: {word!r} has {counts.get(word, 0)}, not {expected[word]}")


def _lay_out(job: Job, corpus: Corpus, plan: Mapping[str, float], folder: Path) -> Path:
    """Fill the folder with all that the job needs, and return the script that runs it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "counts.json").unlink(missing_ok=True)
    (folder / "sentences.txt").write_text("\n".join(corpus.sentences) + "\n")
    (folder / "plan.json").write_text(json.dumps(plan, indent=2))
    job.program(folder)
    script = folder / "run.sh"
    script.write_text(
        SCRIPT.format(
            python_folder=shlex.quote(str(install.python().parent)),
            command=shlex.join(job.engine.command(folder)),
        )
    )
    script.chmod(0o755)
    return script
