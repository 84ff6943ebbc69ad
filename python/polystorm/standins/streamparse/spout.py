"""A shorter path to the spouts."""

from .dsl.spout import JavaSpoutSpec, ShellSpoutSpec
from .storm import Component, JavaSpout, ReliableSpout, ShellSpout, Spout

__all__ = ["Component", "JavaSpout", "JavaSpoutSpec", "ReliableSpout", "ShellSpout", "ShellSpoutSpec", "Spout"]
