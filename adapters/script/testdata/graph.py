from datetime import timedelta
from pathlib import Path

from polystorm import BatchingBolt, Bolt, Input, Topology

config = {
    "topology.message.timeout.secs": 5,
    "text": 'é😀 "no": #\\ \x85 \0',
    "looks.like.a.number": "010",
    "numbers": (123456789012345678901234567890, 1.0, -0.5),
    "<<": {"nothing": None, "flag": True},
}
t = Topology("every-key", config=config)
lines = t.spout("lines", use="lines", path=Path("book.txt"), outputs=["line"])
legacy = t.spout(
    "legacy",
    run=["sh", "feed.sh", "1.10"],
    outputs={"rare": ["line"], "default": ["line", "number"]},
    env={"LANG": "C"},
    activate=False,
    accelerate=True,
)
split = t.bolt(
    "split",
    Bolt,
    env={"MODE": "strict"},
    inputs=[lines, legacy.stream("rare").grouping("all"), Input("count").fields("word").grouping("partial-key")],
    outputs=["word"],
    parallelism=3,
    stateless=True,
)
t.bolt(
    "count",
    BatchingBolt(),
    config={"topology.debug": True},
    inputs=[split.fields("word")],
    outputs=["word", "count"],
    tick=timedelta(seconds=1.5),
)
t.run()
