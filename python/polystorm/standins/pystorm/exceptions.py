"""pystorm's exception."""


class StormWentAwayError(Exception):
    """The host is gone. A component that raises it exits with status 2."""

    def __init__(self) -> None:
        super().__init__("the host has closed the connection")
