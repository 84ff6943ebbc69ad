"""Which library an import finds, and that the stand-ins offer the names of the originals."""

import ast
import itertools
import json
import os
import re
import subprocess
import sys

import pytest
from harness import SDK
from polystorm.standins._drivers import spell

TOOLS = SDK.parent / ".tools"
WITH_STREAMPARSE = TOOLS / "streamparse/bin/python3"
STORM_PY = TOOLS / "storm/resources"

ORIGINS = """
import importlib, sys
print(*("ours" if "standins" in importlib.import_module(name).__file__ else "real" for name in sys.argv[1:]))
"""

PUBLIC_NAMES = """
import importlib, inspect, json, sys

def describe(value):
    if isinstance(value, (bool, int, float, str, type(None))):
        return repr(value)
    if inspect.isfunction(value) or inspect.ismethod(value):
        return [[p.name, repr(p.default or None)] for p in inspect.signature(value).parameters.values()]
    return type(value).__name__

names = {}
for path in sys.argv[1:]:
    for name, value in vars(importlib.import_module(path)).items():
        home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None) or path
        if name.startswith("_") or home.partition(".")[0] not in ("storm", "pystorm", "streamparse", "polystorm"):
            continue
        names[f"{path}:{name}"] = describe(value)
        for member in dir(value) if inspect.isclass(value) else ():
            if not member.startswith("_") or member == "__init__":
                names[f"{path}:{name}.{member}"] = describe(getattr(value, member))
print(json.dumps(names))
"""

NOT_COMPARED = re.compile(
    r":(Grouping|Stream|Topology|\w+Spec)\b"  # the DSL, which has its own tests
    r"|:(PY2|pystorm|string_types)$|serializer:StormWentAwayError"  # what a module imports for itself
    r"|^storm:emit$|\bBolt.__init__$"  # the originals take *args and pass them on
)


@pytest.fixture
def python(tmp_path):
    """Runs a program in tmp_path, with the environment of a topology's child."""

    def run(program, *arguments, interpreter=sys.executable, flags="-c", before=(), after=(), accelerate=False):
        env = {"PYTHONPATH": os.pathsep.join(map(str, [*before, SDK, *after])), "PYTHONDONTWRITEBYTECODE": "1"}
        if accelerate:
            env["POLYSTORM_ACCELERATE"] = "1"
        command = [interpreter, flags, program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """An interpreter with no packages."""
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return folder / "bin/python"


def test_a_stand_in_serves_only_where_there_is_no_library_unless_accelerated(python, bare):
    names = "storm", "streamparse", "pystorm"
    everything = {"interpreter": WITH_STREAMPARSE, "after": [STORM_PY]}
    assert python(ORIGINS, *names, interpreter=bare) == "ours ours ours"
    assert python(ORIGINS, *names) == "ours ours real"
    assert python(ORIGINS, *names, **everything) == "real real real"
    assert python(ORIGINS, *names, **everything, accelerate=True) == "ours ours ours"


def test_a_real_streamparse_never_rests_on_the_stand_in_for_pystorm(python, bare, tmp_path):
    (tmp_path / "streamparse.py").write_text("import pystorm")
    program = "try: import streamparse\nexcept ImportError as error: print(error.name)"
    assert python(program, interpreter=bare) == "pystorm"


def test_other_things_named_storm_keep_working(python, tmp_path):
    (tmp_path / "storm").mkdir()
    (tmp_path / "storm/locals.py").touch()
    assert python(ORIGINS, "storm", "storm.locals") == "ours real"
    (tmp_path / "storm/__init__.py").touch()
    assert python(ORIGINS, "storm", "storm.locals", accelerate=True) == "real real"


@pytest.mark.parametrize("name", ["storm", "package.storm"])
def test_only_storms_own_file_is_accelerated(python, tmp_path, name):
    file = tmp_path / f"{name.replace('.', '/')}.py"
    file.parent.mkdir(exist_ok=True)
    file.write_text("def category(wind): ...")
    assert python(ORIGINS, name, accelerate=True) == "real"
    file.write_bytes((STORM_PY / "storm.py").read_bytes())
    assert python(ORIGINS, name) == "real"
    assert python(ORIGINS, name, accelerate=True) == "ours"


@pytest.mark.parametrize("name", ["util", "cli"])
def test_what_the_stand_in_for_streamparse_lacks_is_refused_by_name(python, name):
    program = f"try: from streamparse import {name}\nexcept ImportError as error: print(repr(error))"
    assert re.match(f"ImportError.*stand-in for streamparse lacks streamparse.{name}", python(program))


def test_a_package_gains_no_storm(python):
    program = "import importlib.util; print(importlib.util.find_spec('json.storm'))"
    assert python(program, accelerate=True) == "None"


def test_the_shadowed_sitecustomize_runs_and_keeps_its_name(python, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text("print('ran'); mark = 'theirs'")
    program = "import sitecustomize, storm; print(sitecustomize.mark)"
    assert python(program, before=[SDK], after=[tmp_path / "site"]) == "ran\ntheirs"


def test_start_up_imports_nothing_more(python, bare):
    program = "import sys; before = set(sys.modules); import sitecustomize; print(*set(sys.modules) - before)"
    assert python(f"import site; {program}", interpreter=bare, flags="-Sc") == "sitecustomize"


def test_an_older_python_is_left_alone(python, bare):
    ast.parse((SDK / "sitecustomize.py").read_text(), feature_version=(3, 4))
    program = "import sys; sys.version_info = 3, 9; import sitecustomize; print('StandIn' in repr(sys.meta_path))"
    assert python(program, interpreter=bare, flags="-Sc") == "False"


def test_the_stand_ins_have_the_public_names_signatures_and_defaults(python):
    modules = [
        "storm",
        *(f"pystorm{part}" for part in ("", ".bolt", ".component", ".exceptions", ".spout", ".version")),
        *(f"pystorm.serializers.{part}serializer" for part in ("", "json_", "msgpack_")),
        *(f"streamparse{part}" for part in ("", ".run", ".storm", ".version")),
        *(f"streamparse{part}.{name}" for part in ("", ".storm") for name in ("bolt", "component", "spout")),
    ]
    real, ours = (
        json.loads(python(PUBLIC_NAMES, *modules, interpreter=WITH_STREAMPARSE, after=[STORM_PY], accelerate=on))
        for on in (False, True)
    )
    assert len(real) > 500
    differing = {name for name in real if ours.get(name) not in (real[name], "Lacking")}
    assert {name for name in differing if not NOT_COMPARED.search(name)} == {
        "pystorm.serializers.msgpack_serializer:HAVE_MSGPACK",  # ours needs no msgpack
        "streamparse:cli",
    }


def test_ids_are_spelled_as_str_would():
    for first, count in itertools.product((0, 999, 1000, 9968, 9999, 2**53 - 3001), (1, 32, 33, 1000, 3000)):
        ids = range(first, first + count)
        assert spell(ids) == list(map(str, ids))
