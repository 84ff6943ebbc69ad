"""The base of serializers."""

from __future__ import annotations

from typing import Any

from polystorm.standins._refusal import Lacking


class Serializer:
    """Records a component's choice of format and streams. No message passes through it."""

    read_message = Lacking("pystorm")
    send_message = Lacking("pystorm")
    serialize_dict = Lacking("pystorm")

    def __init__(self, input_stream: Any, output_stream: Any, reader_lock: object, writer_lock: object) -> None:
        self.input_stream, self.output_stream = input_stream, output_stream
