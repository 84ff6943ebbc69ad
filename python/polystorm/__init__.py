"""Write spouts and bolts for polystorm. They run unchanged on Apache Storm too."""

from ._component import Component
from ._tuples import Batch, Tuple
from ._values import EmitError
from .batching import BatchingBolt, TicklessBatchingBolt
from .bolt import Bolt
from .reliable import ReliableSpout
from .spout import Spout

__all__ = [
    "Batch",
    "BatchingBolt",
    "Bolt",
    "Component",
    "EmitError",
    "ReliableSpout",
    "Spout",
    "TicklessBatchingBolt",
    "Tuple",
]
