"""Runs a component, given the dotted name of its class."""

import argparse
import importlib
import os
import sys

from ._pystorm import pystorm

RESOURCES_PATH = "resources"


def main() -> None:
    """Run the class that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target_class", help="such as bolts.count.Count")
    parser.add_argument("-s", "--serializer", choices=("json", "msgpack"), default="json")
    # Storm passes a script's arguments as one.
    options = parser.parse_args(sys.argv[1].split() if len(sys.argv) == 2 else None)
    module, _, name = options.target_class.rpartition(".")
    if not module:
        parser.error(f"give the class with its module, as in module.{name}")
    if options.serializer == "msgpack" and not hasattr(pystorm.Component, "_polystorm_role"):
        sys.exit(f"{name} would speak msgpack on the real pystorm, which the host cannot read: run with --accelerate")

    packed = os.path.isfile(os.path.join(RESOURCES_PATH, *module.split(".")) + ".py")
    sys.path.append(os.path.abspath(RESOURCES_PATH if packed else os.curdir))
    getattr(importlib.import_module(module), name)(serializer=options.serializer).run()


if __name__ == "__main__":
    main()
