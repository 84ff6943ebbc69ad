"""The stand-in for streamparse's topology language refuses what the real one does, with the same exceptions."""

import json
import os
import subprocess

from harness import SDK

PYTHON = SDK.parent / ".tools/streamparse/bin/python3"

PROGRAM = """
import json, os, sys
import streamparse
from streamparse import *
from streamparse.dsl.component import ComponentSpec
from streamparse.storm.component import Component
from streamparse.thrift import GlobalStreamId

class Words(Spout):
    outputs = ["word"]

class Count(Bolt):
    pass

def outcome(body):
    try:
        exec("class T(Topology):\\n    " + body.replace("; ", "\\n    "), globals())
    except Exception as error:
        return type(error).__name__
    return " ".join(spec.name for spec in T.specs)

with open(os.dup(1), "w") as report:  # a component takes over stdout as it is built
    json.dump([streamparse.dsl.__file__, {body: outcome(body) for body in sys.argv[1:]}], report)
"""

WORDS = "w = Words.spec(); "
OUTCOMES = {
    WORDS + "c = Count.spec(name='n', inputs=(w,))": "w n",
    WORDS + "c = Count.spec(inputs={GlobalStreamId('w', 'default'): Grouping.ALL})": "w c",
    "c = Count.spec(inputs=[GlobalStreamId(componentId='w', streamId='default')]); w = Words.spec()": "c w",
    "pass": "ValueError",
    "w = Spout.spec()": "ValueError",
    "w = Words.spec(par=0)": "ValueError",
    "w = Words.spec(par='2')": "TypeError",
    "w = Words.spec(par={'prod': 0})": "ValueError",
    "w = Words.spec(par={1: 1})": "TypeError",
    "w = Words.spec(config='{}')": "TypeError",
    "w = Words.spec(inputs=[])": "TypeError",
    "w = Component.spec()": "TypeError",
    "w = ComponentSpec(Words)": "TypeError",
    WORDS + "config = []": "TypeError",
    WORDS + "c = Count()": "TypeError",
    WORDS + "v = Words.spec(name='w')": "ValueError",
    WORDS + "c = Count.spec()": "ValueError",
    WORDS + "c = Count.spec(inputs='w')": "TypeError",
    WORDS + "c = Count.spec(inputs=['w'])": "TypeError",
    WORDS + "c = Count.spec(inputs={'w': Grouping.ALL})": "TypeError",
    WORDS + "c = Count.spec(inputs={w: 'all'})": "TypeError",
    WORDS + "c = Count.spec(inputs=[w['rare']])": "KeyError",
    WORDS + "c = Count.spec(inputs=[Words.spec()])": "KeyError",
    WORDS + "c = Count.spec(inputs=[w]); d = Count.spec(inputs=[c])": "KeyError",
    WORDS + "c = Count.spec(inputs={w: Grouping.fields('wrod')})": "ValueError",
    WORDS + "c = Count.spec(inputs={w: Grouping.fields()})": "ValueError",
    "w = ShellSpout.spec(script='a', outputs=['a'])": "ValueError",
    "w = ShellSpout.spec(command='a', outputs=['a'])": "TypeError",
    "w = ShellSpout.spec(command='a', script='', outputs='a')": "TypeError",
    "w = ShellSpout.spec(command='a', script='', outputs=[1])": "TypeError",
    "w = JavaSpout.spec(outputs=['a'])": "ValueError",
    "w = JavaSpout.spec(full_class_name='A', outputs=['a'])": "TypeError",
    "w = JavaSpout.spec(full_class_name='A', args_list=[[]], outputs=['a'])": "TypeError",
    "w = JavaSpout.spec(serialized_java='A', outputs=['a'])": "TypeError",
    "s = Stream('word')": "TypeError",
    "s = Stream([1])": "TypeError",
    "s = Stream(name=1)": "TypeError",
    "s = Stream(direct=1)": "TypeError",
}


def outcomes(**env):
    run = subprocess.run(
        [PYTHON, "-c", PROGRAM, *OUTCOMES],
        env={**os.environ, "PYTHONPATH": str(SDK), **env},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(run.stdout)


def test_the_real_package_has_these_checks():
    library, found = outcomes()
    assert "site-packages" in library
    assert found == OUTCOMES


def test_the_stand_in_has_the_same():
    library, found = outcomes(POLYSTORM_ACCELERATE="1")
    assert library.startswith(str(SDK))
    assert found == OUTCOMES
