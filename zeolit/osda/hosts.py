"""The frameworks that molecules are scored in."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.codes import parse_code
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries, read
from zeolit.crystal.structure import Framework
from zeolit.descriptors.topology import Topology
from zeolit.errors import raise_failure
from zeolit.osda.pores import PORE_FEATURES, pore_features

NO_PORES = np.full(len(PORE_FEATURES), np.nan)


class Host(NamedTuple):
    """A framework, by its name, its topology key and its pores."""

    name: str
    topology: str = ""
    pores: Floats = NO_PORES

    @classmethod
    def of(cls, framework: Framework, name: str) -> "Host":
        """From a structure."""
        return cls(name, Topology.of(framework).key, pore_features(framework))


def framework_label(text: str) -> str:
    """An IZA code without its marks, or a name of the user's own."""
    return parse_code(text) or text.strip()


def read_hosts(inputs: Inputs, jobs: int | None) -> list[Host]:
    """Each structure of the inputs."""
    return [host for batch in map_entries(_host, inputs, jobs, raise_failure) for host in batch]


def find_host(framework: Inputs, known: Sequence[Host]) -> Host:
    """A known one by its name or by the topology of a structure, or else a new one."""
    if isinstance(framework, str) and not os.path.isfile(framework):  # noqa: PTH113 (any length)
        for host in known:
            if host.name.lower() == framework_label(framework).lower():
                return host
    structure = read(framework)
    key = Topology.of(structure).key
    same = (host for host in known if host.topology == key)
    return next(same, None) or Host(structure.name, key, pore_features(structure))


def _host(entry: Entry) -> Host:
    return Host.of(entry.framework(), framework_label(entry.name))
