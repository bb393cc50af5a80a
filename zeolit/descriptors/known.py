"""The AMD vectors of the known frameworks, from the built-in reference."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Entry
from zeolit.descriptors.invariants import amd
from zeolit.errors import UsageError
from zeolit.resources import REFERENCE

GEOMETRIES = ("idealized", "relaxed")
NEIGHBOURS = 100


@dataclass(frozen=True, eq=False)
class KnownFrameworks:
    """The known frameworks in one kind of geometry."""

    codes: list[str]
    amd: Floats
    n_atoms: Ints


@cache
def known_frameworks(geometry: str = "idealized") -> KnownFrameworks:
    """The IZA's `idealized` models, or those `relaxed` with a neural network potential."""
    if geometry not in GEOMETRIES:
        raise UsageError(f"the reference must be {' or '.join(GEOMETRIES)}, not {geometry!r}")
    with np.load(REFERENCE / f"{geometry}.npz") as arrays:
        return KnownFrameworks(arrays["codes"].tolist(), arrays["amd"], arrays["n_atoms"])


def entry_amd(
    entry: Entry,
    k: int = NEIGHBOURS,
    *,
    all_atoms: bool = False,
    geometry: str = "idealized",
    jobs: int | None = None,
) -> tuple[int, Floats]:
    """An entry's atom count and AMD. A bare code is looked up, and so needs no coordinates."""
    if entry.code and 1 <= k <= NEIGHBOURS:
        for known in map(known_frameworks, (geometry, *GEOMETRIES)):
            if entry.code in known.codes:
                index = known.codes.index(entry.code)
                return int(known.n_atoms[index]), known.amd[index, :k].copy()
    crystal = entry.read(all_atoms=all_atoms)
    return len(crystal), amd(crystal, k, jobs=jobs)
