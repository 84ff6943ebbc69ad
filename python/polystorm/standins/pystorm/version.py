"""The release of pystorm that this package stands in for."""

VERSION = (3, 1, 4)
__version__ = ".".join(map(str, VERSION))
