"""Offers polystorm's stand-ins for storm, pystorm and streamparse to every Python under a topology.

Any Python may load this file, so it keeps to the syntax of 2.7, and imports only what start-up has already.
"""

import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))
_STAND_INS = os.path.join(_HERE, "polystorm", "standins")
_FILES = {"storm": "storm.py", "pystorm": "pystorm/__init__.py", "streamparse": "streamparse/__init__.py"}


class StandInFinder:
    """Chooses between a library and its stand-in. Submodules follow their package, so the two never mix."""

    def find_spec(self, name, path=None, target=None):
        vendored = name.endswith(".storm")
        if not (name in _FILES or vendored) or (name == "pystorm" and _is_real("streamparse")):
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, StandInFinder))
        specs = (finder.find_spec(name, path) for finder in others if hasattr(finder, "find_spec"))
        found = next(filter(None, specs), None)
        exists = found and found.origin
        if not (_is_accelerated(found) if exists else name in _FILES):
            return found

        from importlib.util import spec_from_file_location

        spec = spec_from_file_location(name, os.path.join(_STAND_INS, _FILES[name.rpartition(".")[2]]))
        if found and not exists:  # a mere folder of that name, whose modules stay importable
            own = spec.submodule_search_locations or []
            spec.submodule_search_locations = own + list(found.submodule_search_locations)
        return spec


def _is_real(name):
    file = getattr(sys.modules.get(name), "__file__", None)
    return file is not None and not file.startswith(_STAND_INS)


def _is_accelerated(spec):
    if os.environ.get("POLYSTORM_ACCELERATE") != "1":
        return False
    return spec.name in ("pystorm", "streamparse") or _is_storms_file(spec)


def _is_storms_file(spec):
    """Tell Storm's library from a namesake, such as the ORM or a module about the weather."""
    if spec.submodule_search_locations is not None or not hasattr(spec.loader, "get_data"):
        return False
    source = spec.loader.get_data(spec.origin)
    return b"def readTaskIds(" in source and b"def sendMsgToParent(" in source


def _run_shadowed_module():
    """Import the sitecustomize that Python would have, and leave it under that name."""
    places = [os.path.abspath(entry) for entry in sys.path]
    hidden = [(i, sys.path[i]) for i, place in enumerate(places) if place == _HERE]
    for i, _ in reversed(hidden):
        del sys.path[i]
    # Python 2 empties a module that nothing refers to, so this one is held meanwhile.
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if __name__ not in str(error):
            raise
    finally:
        sys.modules.setdefault(__name__, this)
        for i, entry in hidden:
            sys.path.insert(i, entry)


if sys.version_info >= (3, 10):  # noqa: UP036
    sys.meta_path.insert(0, StandInFinder())
_run_shadowed_module()
