"""Stands in for streamparse's components and topology DSL. Its command line is left out."""

from . import bolt, component, dsl, spout, storm
from .dsl import Grouping, Stream, Topology
from .storm import (
    BatchingBolt,
    Bolt,
    JavaBolt,
    JavaSpout,
    ReliableSpout,
    ShellBolt,
    ShellSpout,
    Spout,
    StormHandler,
    TicklessBatchingBolt,
    Tuple,
)
from .version import VERSION as VERSION
from .version import __version__ as __version__

__all__ = [
    "BatchingBolt",
    "Bolt",
    "Grouping",
    "JavaBolt",
    "JavaSpout",
    "ReliableSpout",
    "ShellBolt",
    "ShellSpout",
    "Spout",
    "StormHandler",
    "Stream",
    "TicklessBatchingBolt",
    "Topology",
    "Tuple",
    "bolt",
    "component",
    "dsl",
    "spout",
    "storm",
]
