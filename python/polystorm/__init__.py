"""Write spouts and bolts for polystorm. They run unchanged on Apache Storm too."""

from ._component import Component
from ._tuples import Batch, Tuple
from ._values import EmitError
from .batching import BatchingBolt, TicklessBatchingBolt
from .bolt import Bolt
from .reliable import ReliableSpout
from .spout import Spout
from .topology import Input, Topology

__all__ = [
    "Batch",
    "BatchingBolt",
    "Bolt",
    "Component",
    "EmitError",
    "Input",
    "ReliableSpout",
    "Spout",
    "TicklessBatchingBolt",
    "Topology",
    "Tuple",
]
