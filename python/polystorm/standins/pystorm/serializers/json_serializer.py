"""The default format."""

from .serializer import Serializer


class JSONSerializer(Serializer):
    """Emitted bytes are taken for text in UTF-8."""
