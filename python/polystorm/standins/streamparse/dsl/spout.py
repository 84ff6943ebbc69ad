"""The specs of spouts."""

from .component import JavaComponentSpec, ShellComponentSpec


class ShellSpoutSpec(ShellComponentSpec):
    """A spout that is a multilang program."""


class JavaSpoutSpec(JavaComponentSpec):
    """A spout in Java."""
