"""What the models need to know of a molecule."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.osda.chem import Chem
from zeolit.osda.conformers import low_energy_conformers
from zeolit.osda.graph import GRAPH_FEATURES
from zeolit.osda.molecules import (
    MoleculeError,
    elements_of,
    fingerprint,
    graph_features,
    skeleton_key,
)
from zeolit.osda.shape import SHAPE_FEATURES, shape_features
from zeolit.parallel import map_in_processes

FEATURES = (*GRAPH_FEATURES, *SHAPE_FEATURES)


class Described(NamedTuple):
    """One molecule. Its mirror image has the same description."""

    key: str
    """Its `skeleton_key`."""
    elements: frozenset[str]
    features: Floats
    """The `FEATURES`. Those of the shape are means over the conformers."""
    positions: Floats
    """Of the lowest conformer, with its hydrogens."""
    fingerprint: Mask


def describe_all(smiles: Iterable[str], jobs: int | None) -> Iterator[Described | MoleculeError]:
    """A description of each canonical SMILES, or the reason that there is none."""
    return map_in_processes(describe, smiles, jobs)


def describe(smiles: str) -> Described | MoleculeError:
    """`describe_all` for one."""
    mirrored = smiles.replace("@@", "!").replace("@", "@@").replace("!", "@")
    return _describe(smiles if mirrored == smiles else min(smiles, Chem.CanonSmiles(mirrored)))


@lru_cache(maxsize=4096)
def _describe(smiles: str) -> Described | MoleculeError:
    try:
        whole, conformers = low_energy_conformers(smiles)
    except (RuntimeError, ValueError):  # RDKit's own checks, on a geometry that can't exist
        conformers = []
    if not conformers:
        return MoleculeError("no three-dimensional structure could be built for it")
    table = Chem.GetPeriodicTable()
    radii = np.array([table.GetRvdw(atom.GetAtomicNum()) for atom in whole.GetAtoms()])
    shape = np.mean([shape_features(positions, radii) for positions in conformers], axis=0)
    molecule = Chem.MolFromSmiles(smiles)
    features = np.concatenate((graph_features(molecule), shape))
    return Described(
        skeleton_key(molecule),
        frozenset(elements_of(molecule)),
        features,
        conformers[0],
        fingerprint(molecule),
    )
