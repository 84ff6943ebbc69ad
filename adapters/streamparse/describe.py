"""Import a streamparse topology, and write what class.go reads to the file that POLYSTORM_DESCRIBE names.

The arguments are the project's src folder and the topology's file. It runs on the project's
interpreter, with whichever streamparse that finds, and keeps clear of streamparse.util and
streamparse.cli, which talk to clusters.
"""

from __future__ import annotations

import ast
import importlib.machinery
import json
import os
import runpy
import sys
import threading
import traceback
from pathlib import Path
from typing import Any


def load(file: Path) -> dict[str, Any]:
    """Return the file's globals. It is imported by name, as by streamparse, unless another module has that name."""
    found = importlib.machinery.PathFinder.find_spec(file.stem)
    if file.stem not in sys.modules and found and found.origin == str(file):
        __import__(file.stem)
        return vars(sys.modules[file.stem])
    return runpy.run_path(str(file))


def lines_of(file: Path, class_name: str) -> dict[str, int]:
    """Return the line of each assignment in a class's body, and under "" that of the class."""
    lines = {}
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ClassDef) and node.name == class_name:
            lines[""] = node.lineno
            for inner in ast.walk(node):
                if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                    lines[inner.id] = inner.lineno
    return lines


def describe_java(java_object: Any) -> str:
    return f"the Java class {java_object.full_class_name}" if java_object else "a serialized Java object"


def describe_input(source: Any, grouping: Any) -> dict[str, Any]:
    (kind,) = (name for name, value in vars(grouping).items() if value is not None)
    return {
        "from": source.componentId,
        "stream": source.streamId,
        "grouping": kind,
        "fields": grouping.fields,
        "java": describe_java(grouping.custom_object) if kind.startswith("custom") else None,
    }


def describe_spec(spec: Any, spout: bool, line: int | None) -> dict[str, Any]:
    shell = spec.component_object.shell
    inputs = sorted(spec.inputs.items(), key=lambda entry: (entry[0].componentId, entry[0].streamId))
    return {
        "name": spec.name,
        "line": line,
        "spout": spout,
        "command": shell and shell.execution_command,
        "script": shell and shell.script,
        "java": None if shell else describe_java(spec.component_object.java_object),
        "parByEnvironment" if isinstance(spec.par, dict) else "par": spec.par,
        "config": json.loads(spec.config),
        "outputs": [{"name": name, "fields": s.output_fields, "direct": s.direct} for name, s in spec.outputs.items()],
        "inputs": [describe_input(source, grouping) for source, grouping in inputs],
    }


def describe(file: Path) -> dict[str, Any] | None:
    from streamparse.dsl.topology import Topology, TopologyType

    classes = [value for value in load(file).values() if isinstance(value, TopologyType) and value is not Topology]
    if not classes:
        return None
    chosen = classes[0]
    lines = lines_of(file, chosen.__name__)
    spec_lines = {id(value): lines.get(name) for name, value in vars(chosen).items()}
    return {
        "name": chosen.__name__,
        "others": [other.__name__ for other in classes if other is not chosen],
        "line": lines.get(""),
        "configLine": lines.get("config"),
        "config": chosen.config,
        "standIn": hasattr(sys.modules["pystorm"].Component, "_polystorm_role"),
        "specs": [describe_spec(s, s.name in chosen.thrift_spouts, spec_lines.get(id(s))) for s in chosen.specs],
    }


def report(error: BaseException, file: Path) -> None:
    """Print a traceback that starts in the user's file."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != str(file):
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)
    if isinstance(error, ModuleNotFoundError):
        print(f"Install the project's requirements for {sys.executable}, or activate its virtualenv.", file=sys.stderr)


def main(src: str, file: Path) -> None:
    answer = Path(os.environ.pop("POLYSTORM_DESCRIBE"))
    sys.path[:] = [*filter(None, sys.path), src, str(file.parent)]
    try:
        description = describe(file)
    except (Exception, KeyboardInterrupt) as error:
        report(error, file)
        sys.exit(1)
    if description:
        try:
            answer.write_text(json.dumps(description, allow_nan=False))
        except (TypeError, ValueError) as error:
            sys.exit(f"A config takes only what JSON can hold: {error}")


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    finally:
        # A thread that an import has started must not keep the host waiting.
        deadline = threading.Timer(1, os._exit, [1 if sys.exc_info()[0] else 0])
        deadline.daemon = True
        deadline.start()
