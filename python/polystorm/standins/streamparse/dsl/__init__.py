"""streamparse's language for topologies: classes whose attributes are the specs of components."""

from .stream import Grouping, Stream
from .topology import Topology

__all__ = ["Grouping", "Stream", "Topology"]
