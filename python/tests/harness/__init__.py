"""Runs one component as a subprocess, between a source and a judging sink.

A test defines the component as a class. Its source becomes a script, with the
imports of the test's module, so it cannot use the test's other names: pass
those through ``conf``. POLYSTORM_TEST_PYTHON names another interpreter for it.
"""

from .binary import BinaryHost
from .host import PYTHON, SDK, SINK_TASKS, Host
from .storm import Fatal, StormHost

__all__ = ["PYTHON", "SDK", "SINK_TASKS", "BinaryHost", "Fatal", "Host", "StormHost"]
