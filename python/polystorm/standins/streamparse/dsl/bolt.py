"""The specs of bolts."""

from .component import JavaComponentSpec, ShellComponentSpec


class ShellBoltSpec(ShellComponentSpec):
    """A bolt that is a multilang program."""


class JavaBoltSpec(JavaComponentSpec):
    """A bolt in Java."""
