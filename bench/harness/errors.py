"""The one error that the harness reports without a traceback."""


class BenchError(Exception):
    """A step could not be run, or a job gave a wrong answer."""
