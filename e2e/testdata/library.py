"""The library that LIBRARY names: polystorm or pystorm, whose APIs are the same."""

import importlib
import os

_library = importlib.import_module(os.environ["LIBRARY"])

BatchingBolt = _library.BatchingBolt
Bolt = _library.Bolt
Spout = _library.Spout
