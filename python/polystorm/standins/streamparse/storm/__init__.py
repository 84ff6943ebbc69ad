"""pystorm's components, with what a topology needs to know of them."""

from .._pystorm import pystorm
from .bolt import BatchingBolt, Bolt, JavaBolt, ShellBolt, TicklessBatchingBolt
from .component import Component, StormHandler
from .spout import JavaSpout, ReliableSpout, ShellSpout, Spout

Tuple = pystorm.Tuple

__all__ = [
    "BatchingBolt",
    "Bolt",
    "Component",
    "JavaBolt",
    "JavaSpout",
    "ReliableSpout",
    "ShellBolt",
    "ShellSpout",
    "Spout",
    "StormHandler",
    "TicklessBatchingBolt",
    "Tuple",
]
