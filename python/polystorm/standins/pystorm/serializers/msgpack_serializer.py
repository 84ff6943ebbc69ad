"""The binary format."""

from .serializer import Serializer

HAVE_MSGPACK = True


class MsgpackSerializer(Serializer):
    """Bytes travel as bytes. The msgpack package is not needed."""

    CHUNK_SIZE = 1 << 20
