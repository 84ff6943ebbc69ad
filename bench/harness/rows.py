"""The comparisons and their targets. A new row is an entry here, naming jobs from jobs.py."""

from dataclasses import dataclass

from . import jobs
from .jobs import Job
from .metrics import MEMORY, P50, P99, STARTUP, THROUGHPUT, Metric


@dataclass(frozen=True)
class Peer:
    """What polystorm is compared with. Of several jobs, the one that does best counts."""

    name: str
    jobs: tuple[Job, ...]


@dataclass(frozen=True)
class Line:
    """One comparison of a row. Targets say how many times better polystorm should be."""

    title: str
    metric: Metric
    ours: Job
    peer: Peer
    first_target: float | None
    goal: float


_STORM_PYSTORM = Peer("Storm, pystorm", (jobs.STORM_PYSTORM,))
_STORM_STORM_PY = Peer("Storm, storm.py", (jobs.STORM_STORM_PY,))
_STORM_STORM_RB = Peer("Storm, storm.rb", (jobs.STORM_STORM_RB,))
_STORM_JAVA = Peer("Storm, Java", (jobs.STORM_JAVA,))
_STORM_PACED = Peer("Storm, pystorm, 500/s", (jobs.STORM_PACED, jobs.STORM_PACED_PARK))
_STORM_DEFAULTS = Peer("Storm, local mode", (jobs.STORM_DEFAULTS,))
_BYTEWAX = Peer("Bytewax, per item", (jobs.BYTEWAX,))
_BYTEWAX_BATCHES = Peer("Bytewax, batches", (jobs.BYTEWAX_BATCHES,))

ROWS: dict[str, list[Line]] = {
    "1": [
        Line("Python SDK", THROUGHPUT, jobs.SDK, _STORM_PYSTORM, 30, 50),
        Line("Python SDK", THROUGHPUT, jobs.SDK, _BYTEWAX, 1.2, 2),
    ],
    "1b": [Line("Python SDK, batches", THROUGHPUT, jobs.SDK_BATCHES, _BYTEWAX_BATCHES, 1.5, 2.5)],
    "2": [Line("Ruby SDK", THROUGHPUT, jobs.RUBY_SDK, _STORM_STORM_RB, 45, 80)],
    "3": [Line("Unchanged, on pystorm", THROUGHPUT, jobs.PYSTORM, _STORM_PYSTORM, 1.1, 1.5)],
    "4": [
        Line("Unchanged, storm.py stand-in", THROUGHPUT, jobs.STAND_IN_STORM_PY, _STORM_STORM_PY, 40, 80),
        Line("Unchanged, storm.rb stand-in", THROUGHPUT, jobs.STAND_IN_STORM_RB, _STORM_STORM_RB, 30, 60),
        Line("Unchanged, pystorm stand-in", THROUGHPUT, jobs.STAND_IN_PYSTORM, _STORM_PYSTORM, 25, 45),
    ],
    "5": [Line("Unchanged, on storm.py", THROUGHPUT, jobs.STORM_PY, _STORM_STORM_PY, 1, 1.5)],
    "6": [Line("Go components", THROUGHPUT, jobs.GO, _STORM_JAVA, 2, 6)],
    "14": [
        Line("p50 at 500 sentences/s", P50, jobs.SDK_PACED, _STORM_PACED, 1, 2),
        Line("p99 at 500 sentences/s", P99, jobs.SDK_PACED, _STORM_PACED, 1, 2),
        Line("p99 at 20,000 sentences/s", P99, jobs.SDK_PACED_40X, _STORM_PACED, None, 1),
    ],
    "15": [
        Line("Launch to first ack", STARTUP, jobs.SDK, _STORM_DEFAULTS, 15, 30),
        Line("Host's peak memory", MEMORY, jobs.SDK, _STORM_DEFAULTS, 8, 16),
    ],
}


def jobs_of(rows: list[str]) -> dict[Job, list[Metric]]:
    """Return each job that the rows need, once, with what they read from it.

    Our jobs are followed by their peers, so that the sides take turns.
    """
    needed: dict[Job, list[Metric]] = {}
    for row in rows:
        for line in ROWS[row]:
            for job in (line.ours, *line.peer.jobs):
                metrics = needed.setdefault(job, [])
                if line.metric not in metrics:
                    metrics.append(line.metric)
    return needed
