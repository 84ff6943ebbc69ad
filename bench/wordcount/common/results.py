"""The files through which a job answers the harness."""

import json
import os
from collections.abc import Mapping

SPOUT_REPORT = "spout.json"
COUNTS = "counts.json"


def publish(name: str, values: Mapping[str, float]) -> None:
    """Write a file so that a reader sees all of it or none."""
    with open(name + ".part", "w") as file:
        json.dump(values, file)
    os.replace(name + ".part", name)


def publish_counts_if_final(counts: Mapping[str, int]) -> None:
    """Write the counts once the spout has reported, when no word is left in flight.

    Count bolts call this on ticks, because Storm gives a subprocess no notice of the end.
    """
    if os.path.exists(SPOUT_REPORT):
        publish(COUNTS, counts)
