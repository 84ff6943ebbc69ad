"""Stands in for pystorm."""

from .bolt import BatchingBolt, Bolt, TicklessBatchingBolt
from .component import Component, Tuple
from .spout import ReliableSpout, Spout
from .version import VERSION as VERSION
from .version import __version__ as __version__

__all__ = ["BatchingBolt", "Bolt", "Component", "ReliableSpout", "Spout", "TicklessBatchingBolt", "Tuple"]
