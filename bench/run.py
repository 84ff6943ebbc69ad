"""Measure polystorm beside Apache Storm and Bytewax, and print a Markdown table."""

import argparse
import random
import signal
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import machine, report, trial
from harness.corpus import Corpus
from harness.engines import SIDES, Storm
from harness.errors import BenchError
from harness.jobs import JVM_WARMUP, WARMUP, Job
from harness.metrics import Metric
from harness.rows import ROWS, jobs_of


def main() -> None:
    options = parse_options()
    # Unwinding on SIGTERM, as on an interrupt, stops the engine that is running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    jobs = {job: metrics for job, metrics in jobs_of(options.rows).items() if options.only in (None, job.engine.side)}
    timing = trial.Timing(options.window, options.warmup)
    with tempfile.TemporaryDirectory(prefix="polystorm-bench-") as temporary:
        results = measure(jobs, options.runs, timing, Path(options.keep or temporary).resolve())

    print(report.table(options.rows, results), end="\n\n")
    warmup = "" if timing.warmup is None else f" after a warm-up of {timing.warmup:g} s"
    print(f"Median and range of {options.runs} x {timing.window:g} s{warmup}.", end=" ")
    print("A ratio above 1 favours polystorm.")
    print(machine.describe(with_java=any(isinstance(job.engine, Storm) for job in jobs)))


def measure(jobs: dict[Job, list[Metric]], runs: int, timing: trial.Timing, work: Path) -> report.Results:
    """Run all the jobs in turn on one new corpus, and repeat, so that drift favours no side."""
    results: dict[Job, list[trial.Readings]] = defaultdict(list)
    for run in range(1, runs + 1):
        seed = random.getrandbits(32)
        corpus = Corpus.generate(seed)
        print(f"run {run} of {runs}, seed {seed}", file=sys.stderr)
        for job, metrics in jobs.items():
            readings = trial.run(job, corpus, timing, work / job.name)
            results[job].append(readings)
            figures = (f"{m.name} {report.number(m.read(readings))} {m.unit}" for m in metrics)
            print(f"  {job.name:<22} {', '.join(figures)}", file=sys.stderr)
    return dict(results)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rows", type=row_list, default=list(ROWS), help=f"any of {','.join(ROWS)} (default: all)")
    add("--runs", type=int, default=3, help="runs of each job (default: 3)")
    add("--only", choices=SIDES, help="run one side alone")
    add("--window", type=float, default=5, metavar="SECONDS", help="time measured (default: 5)")
    add(
        "--warmup",
        type=float,
        metavar="SECONDS",
        help=f"time before the window (default: {WARMUP:g}, and {JVM_WARMUP:g} for a JVM)",
    )
    add("--keep", metavar="DIR", help="work in DIR and keep it; DIR/JOB/run.sh reruns a job")
    options = parser.parse_args()
    if options.runs < 1 or options.window <= 0:
        parser.error("--runs and --window must be above zero")
    return options


def row_list(text: str) -> list[str]:
    """Parse "1,3". An empty list means all rows, which is what an unset make variable gives."""
    rows = text.replace(",", " ").split()
    for row in rows:
        if row not in ROWS:
            raise argparse.ArgumentTypeError(f"there is no row {row}; there are {', '.join(ROWS)}")
    return rows or list(ROWS)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
