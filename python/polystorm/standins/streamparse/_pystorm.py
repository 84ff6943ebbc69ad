"""The pystorm that the process imports, real or stand-in, so that a project sees one set of classes."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .. import pystorm
else:
    import pystorm

__all__ = ["pystorm"]
