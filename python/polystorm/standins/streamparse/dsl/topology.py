"""Topology classes, which are checked as they are defined."""

from __future__ import annotations

from typing import Any, ClassVar

from .. import thrift
from .._pystorm import pystorm
from .bolt import JavaBoltSpec, ShellBoltSpec
from .component import ComponentSpec
from .spout import JavaSpoutSpec, ShellSpoutSpec


class TopologyType(type):
    """Gathers the specs in a class's own body. Neither they nor ``config`` are inherited."""

    def __new__(mcs, classname: str, bases: tuple[type, ...], class_dict: dict[str, Any]) -> TopologyType:
        specs = _name_specs(class_dict)
        spouts, bolts = {}, {}
        for name, spec in specs.items():
            if isinstance(spec, ShellSpoutSpec | JavaSpoutSpec):
                if not spec.outputs:
                    raise ValueError(f"spout {name!r} emits nothing; give {spec.component_cls.__name__} outputs")
                spouts[name] = thrift.SpoutSpec(spec.component_object, spec.common)
            elif isinstance(spec, ShellBoltSpec | JavaBoltSpec):
                _resolve_inputs(spec, specs)
                bolts[name] = thrift.Bolt(spec.component_object, spec.common)
            else:
                raise TypeError(f"{name!r} is the spec of neither a spout nor a bolt")
        if not spouts and classname != "Topology":
            raise ValueError(f"{classname} has no spout; add the spec of one")
        if not isinstance(config := class_dict.get("config", {}), dict):
            raise TypeError(f"{classname}.config is a dict, not {config!r}")
        gathered = {
            "config": config,
            "specs": list(specs.values()),
            "thrift_spouts": spouts,
            "thrift_bolts": bolts,
            "thrift_topology": thrift.StormTopology(spouts, bolts, {}),
        }
        return super().__new__(mcs, classname, bases, class_dict | gathered)


def _name_specs(class_dict: dict[str, Any]) -> dict[str, ComponentSpec]:
    """Return the specs by name. One without a name takes that of its attribute."""
    specs = {}
    for attribute, value in class_dict.items():
        if isinstance(value, pystorm.Component):
            raise TypeError(f"{attribute} is a component, where its spec belongs; write {type(value).__name__}.spec()")
        if isinstance(value, ComponentSpec):
            value.name = attribute if value.name is None else value.name
            if value.name in specs:
                raise ValueError(f"two components are called {value.name!r}; rename one")
            specs[value.name] = value
    return specs


def _resolve_inputs(bolt: ComponentSpec, specs: dict[str, ComponentSpec]) -> None:
    """Check a bolt's inputs, and key them by their sources' names, which are only now known."""
    if not bolt.inputs:
        raise ValueError(f"bolt {bolt.name!r} reads nothing; give its spec inputs")
    resolved = {}
    for source, grouping in bolt.inputs.items():
        name = source.componentId.name if isinstance(source.componentId, ComponentSpec) else source.componentId
        if name not in specs:
            raise KeyError(f"bolt {bolt.name!r} reads {source.componentId!r}, which is not in the topology; add it")
        stream = specs[name][source.streamId]
        declared = specs[name].outputs[source.streamId].output_fields
        for field in grouping.fields or ():
            if field not in declared:
                raise ValueError(
                    f"bolt {bolt.name!r} groups on {field!r}, but {name!r} emits only: {', '.join(declared)}"
                )
        resolved[stream] = grouping
    bolt.inputs = bolt.common.inputs = resolved


class Topology(metaclass=TopologyType):
    """The base of a topology. Each attribute that holds a spec is a component."""

    config: ClassVar[dict[str, Any]]
    specs: ClassVar[list[ComponentSpec]]
    thrift_spouts: ClassVar[dict[str, thrift.SpoutSpec]]
    thrift_bolts: ClassVar[dict[str, thrift.Bolt]]
    thrift_topology: ClassVar[thrift.StormTopology]
