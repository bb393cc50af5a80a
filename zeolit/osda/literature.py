"""The OSDAs of published recipes: all of them as hashes, and the commonest by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.structure import Framework
from zeolit.osda.hosts import Host
from zeolit.osda.model import built_in_model
from zeolit.osda.pores import MAX_CELL_CUBIC_ANGSTROM, pore_features
from zeolit.resources import REFERENCE
from zeolit.rows import Row

FILE = "osda_literature.npz"
BEST_SHOWN = 5


@dataclass(frozen=True, eq=False)
class Literature:
    """The first two arrays are of every OSDA, and the rest of the commonest for each framework."""

    keys: Any
    fingerprints: Any
    names: Any
    smiles: Any
    features: Floats


@cache
def built_in_literature() -> Literature:
    """What ships."""
    with np.load(REFERENCE / FILE) as file:
        return Literature(**file)


def best_osdas(topology: str, read: Callable[[], Framework]) -> list[Row]:
    """The common OSDAs that the built-in model predicts to bind best. It needs no RDKit.

    The structure is read only if the model doesn't know its topology.
    """
    common, model = built_in_literature(), built_in_model()
    host = next((x for x in model.hosts if x.topology == topology), None)
    if host is None:
        if (framework := read()).volume > MAX_CELL_CUBIC_ANGSTROM:
            return []
        host = Host(framework.name, topology, pore_features(framework))
    scores = model.score_features(common.features, [host])
    energy, uncertainty, in_domain = (x[:, 0] for x in scores)
    return [
        {
            "name": str(common.names[n]),
            "smiles": str(common.smiles[n]),
            "predicted_energy": round(float(energy[n]), 3),
            "uncertainty": round(float(uncertainty[n]), 3),
        }
        for n in sorted(np.flatnonzero(in_domain), key=energy.__getitem__)[:BEST_SHOWN]
    ]
