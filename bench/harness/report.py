"""Measurements as a Markdown table."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median

from .jobs import Job
from .metrics import Metric
from .rows import ROWS, Line
from .trial import Readings

Results = Mapping[Job, Sequence[Readings]]

HEADINGS = ["Row", "Job", "polystorm", "Peer", "Peer's figure", "Ratio", "First target", "Goal"]
ABSENT = "-"


def table(rows: Iterable[str], results: Results) -> str:
    """Return a line for each comparison, with dashes for a side that was not run."""
    body = [[row, *_cells(line, results)] for row in rows for line in ROWS[row]]
    lines = [HEADINGS, ["---"] * len(HEADINGS), *body]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def number(value: float) -> str:
    """Return three significant digits, or the whole number if that has more."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _cells(line: Line, results: Results) -> list[str]:
    metric = line.metric
    ours = [metric.read(readings) for readings in results.get(line.ours, ())]
    theirs = _best(metric, [results[job] for job in line.peer.jobs if job in results])
    ratio = metric.advantage(median(ours), median(theirs)) if ours and theirs else None
    return [
        line.title,
        _figure(metric, ours),
        line.peer.name,
        _figure(metric, theirs),
        ABSENT if ratio is None else f"{number(ratio)}x",
        _verdict(ratio, line.first_target),
        _verdict(ratio, line.goal),
    ]


def _best(metric: Metric, candidates: Iterable[Sequence[Readings]]) -> list[float]:
    """Return the figures of the candidate with the best median."""
    figures = [[metric.read(readings) for readings in runs] for runs in candidates]
    choose = min if metric.lower_is_better else max
    return choose(figures, key=median, default=[])


def _figure(metric: Metric, values: list[float]) -> str:
    if not values:
        return ABSENT
    spread = f" ({number(min(values))} to {number(max(values))})" if len(values) > 1 else ""
    return f"{number(median(values))} {metric.unit}{spread}"


def _verdict(ratio: float | None, target: float | None) -> str:
    if target is None:
        return ABSENT
    if ratio is None:
        return f"{target:g}x"
    return f"{target:g}x: {'met' if ratio >= target else '**not met**'}"
