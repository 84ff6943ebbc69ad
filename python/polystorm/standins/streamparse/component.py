"""A shorter path to the base of components."""

from .storm.component import Component, StormHandler

__all__ = ["Component", "StormHandler"]
