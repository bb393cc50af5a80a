"""The descriptors of the known frameworks, from the built-in reference."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.structure import Framework
from zeolit.descriptors.features import feature_vector
from zeolit.descriptors.invariants import amd
from zeolit.descriptors.topology import Topology
from zeolit.errors import UsageError
from zeolit.resources import REFERENCE

GEOMETRIES = ("idealized", "relaxed")
NEIGHBOURS = 100


class Description(NamedTuple):
    """What a model needs to know of one structure."""

    name: str
    n_atoms: int
    amd: Floats
    key: str
    """The topology's key. It and the features are empty if topology wasn't asked for."""
    features: Floats
    path: str = ""
    """Where it was read from."""

    @classmethod
    def of(
        cls, framework: Framework, *, topology: bool = True, jobs: int | None = None
    ) -> "Description":
        """Describe a framework."""
        distances = amd(framework, NEIGHBOURS, jobs=jobs)
        if not topology:
            return cls(framework.name, len(framework), distances, "", np.empty(0))
        net = Topology.of(framework)
        features = feature_vector(framework, net, distances)
        return cls(framework.name, len(framework), distances, net.key, features)


@dataclass(frozen=True, eq=False)
class KnownFrameworks:
    """The known frameworks in one kind of geometry: their descriptions, column by column."""

    codes: list[str]
    n_atoms: list[int]
    amd: Floats
    keys: list[str]
    features: Floats

    @classmethod
    def of(cls, descriptions: Sequence[Description]) -> "KnownFrameworks":
        """From descriptions that are named by their codes."""
        codes, n_atoms, distances, keys, features, _ = map(list, zip(*descriptions, strict=True))
        return cls(codes, n_atoms, np.array(distances), keys, np.array(features))

    @cached_property
    def by_code(self) -> dict[str, Description]:
        """Row by row."""
        columns = (getattr(self, field.name) for field in fields(self))
        return {row[0]: Description(*row) for row in zip(*columns, strict=True)}


@cache
def known_frameworks(geometry: str = "idealized") -> KnownFrameworks:
    """The IZA's `idealized` models, or those `relaxed` with a neural network potential."""
    if geometry not in GEOMETRIES:
        raise UsageError(f"the reference must be {' or '.join(GEOMETRIES)}, not {geometry!r}")
    with np.load(REFERENCE / f"{geometry}.npz") as file:
        columns = {name: x if x.ndim == 2 else x.tolist() for name, x in file.items()}
    return KnownFrameworks(**columns)


def built_in_description(code: str | None, geometry: str = "idealized") -> Description | None:
    """A bare code is looked up, and so needs no coordinates."""
    if code is None:
        return None
    found = (known_frameworks(name).by_code.get(code) for name in (geometry, *GEOMETRIES))
    return next(filter(None, found), None)


@cache
def built_in_soap() -> dict[str, Floats]:
    """The SOAP vector of each idealised framework."""
    with np.load(REFERENCE / "soap.npz") as file:
        return dict(zip(file["codes"].tolist(), file["soap"].astype(float), strict=True))
