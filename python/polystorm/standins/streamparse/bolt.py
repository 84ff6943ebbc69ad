"""A shorter path to the bolts."""

from .dsl.bolt import JavaBoltSpec, ShellBoltSpec
from .storm import BatchingBolt, Bolt, Component, JavaBolt, ShellBolt, TicklessBatchingBolt

__all__ = [
    "BatchingBolt",
    "Bolt",
    "Component",
    "JavaBolt",
    "JavaBoltSpec",
    "ShellBolt",
    "ShellBoltSpec",
    "TicklessBatchingBolt",
]
