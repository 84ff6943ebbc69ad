"""Every job that a row can name: a program, the engine that runs it, and the load."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import install, programs
from .engines import Bytewax, Engine, Polystorm, Storm

WARMUP = 2.0
JVM_WARMUP = 20.0


@dataclass(frozen=True, eq=False)
class Job:
    """One thing to measure. Rows that name the same job share its measurements."""

    name: str
    program: Callable[[Path], None]
    engine: Engine
    per_call: int = 1
    """How many sentences the spout emits each time it is asked."""
    rate: int = 0
    """Sentences per second; 0 for as many as the engine takes."""
    warmup: float = WARMUP


SDK = Job("polystorm-sdk", programs.sdk, Polystorm(), per_call=100)
SDK_BATCHES = Job("polystorm-sdk-batches", programs.sdk_batches, Polystorm(), per_call=100)
SDK_PACED = Job("polystorm-paced", programs.sdk, Polystorm(), rate=500)
SDK_PACED_40X = Job("polystorm-paced-40x", programs.sdk, Polystorm(), rate=20_000)
PYSTORM = Job("polystorm-pystorm", programs.pystorm, Polystorm(), per_call=100)
STORM_PY = Job("polystorm-storm.py", programs.storm_py, Polystorm())
RUBY_SDK = Job("polystorm-ruby-sdk", programs.ruby_sdk, Polystorm())
STAND_IN_STORM_PY = Job("stand-in-storm.py", programs.storm_py, Polystorm(accelerate=True))
STAND_IN_STORM_RB = Job("stand-in-storm.rb", programs.storm_rb, Polystorm(accelerate=True))
STAND_IN_PYSTORM = Job("stand-in-pystorm", programs.pystorm, Polystorm(accelerate=True), per_call=100)
GO = Job("polystorm-go", programs.go, Polystorm(install.polystorm_with_go_components))

BYTEWAX = Job("bytewax-per-item", programs.bytewax, Bytewax("per_item"), per_call=100_000)
BYTEWAX_BATCHES = Job("bytewax-batches", programs.bytewax, Bytewax("batched"), per_call=100_000)

_ON_PYTHON = ("ShellWordCount", "python3", ".py")
_ON_RUBY = ("ShellWordCount", "ruby", ".rb")

_DEFAULTS = {"topology.max.spout.pending": 1000}
_SHELL = {
    "topology.max.spout.pending": 5000,
    "topology.shellbolt.max.pending": 10_000,
    "topology.bolt.wait.progressive.level2.count": 0,
}
_BLOCKING_SHELL = _SHELL | {"topology.max.spout.pending": 1000}
_JAVA = {
    "topology.max.spout.pending": 20_000,
    "topology.producer.batch.size": 1000,
    "topology.batch.flush.interval.millis": 5,
}
_PARK = {
    "topology.spout.wait.strategy": "org.apache.storm.policy.WaitStrategyPark",
    "topology.spout.wait.park.microsec": 50,
    "topology.bolt.wait.strategy": "org.apache.storm.policy.WaitStrategyPark",
    "topology.bolt.wait.park.microsec": 50,
}

STORM_PYSTORM = Job(
    "storm-pystorm",
    programs.pystorm,
    Storm(_ON_PYTHON, _SHELL),
    per_call=100,
    warmup=JVM_WARMUP,
)
STORM_STORM_PY = Job(
    "storm-storm.py",
    programs.storm_py,
    Storm(_ON_PYTHON, _BLOCKING_SHELL),
    warmup=JVM_WARMUP,
)
STORM_STORM_RB = Job(
    "storm-storm.rb",
    programs.storm_rb,
    Storm(_ON_RUBY, _BLOCKING_SHELL),
    warmup=JVM_WARMUP,
)
STORM_JAVA = Job(
    "storm-java",
    programs.java,
    Storm(("JavaWordCount",), _JAVA, jvm_options=("-XX:+UseParallelGC",)),
    warmup=JVM_WARMUP,
)
STORM_PACED = Job(
    "storm-paced",
    programs.pystorm,
    Storm(_ON_PYTHON, _DEFAULTS),
    rate=500,
    warmup=JVM_WARMUP,
)
STORM_PACED_PARK = Job(
    "storm-paced-park",
    programs.pystorm,
    Storm(_ON_PYTHON, _DEFAULTS | _PARK),
    rate=500,
    warmup=JVM_WARMUP,
)
# Measured for start-up and peak memory only, so it runs no longer than polystorm does.
STORM_DEFAULTS = Job("storm-defaults", programs.pystorm, Storm(_ON_PYTHON, _DEFAULTS), per_call=100)
