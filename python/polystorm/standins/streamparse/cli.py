"""Refuses to be imported."""

from ._absent import absent

raise absent(__name__)
