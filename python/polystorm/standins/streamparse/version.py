"""The release of streamparse that this package stands in for."""

VERSION = (5, 0, 1)
__version__ = ".".join(map(str, VERSION))
