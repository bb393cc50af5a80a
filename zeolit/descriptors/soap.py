"""The smooth overlap of atomic positions (SOAP), through dscribe."""

from functools import cache
from typing import Any

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.lattice import reduce_cell
from zeolit.crystal.structure import Framework
from zeolit.errors import needs_extra

CUTOFF_ANGSTROM = 6.0
"""The original study's text says 5 Å, but its published distances are those at 6 Å."""


def soap(framework: Framework) -> Floats:
    """The power spectrum of the mean environment, with every T atom as Si and every anion as O."""
    import ase

    basis, cell = reduce_cell(framework.cell)
    numbers = np.where(framework.is_t, 14, 8)
    atoms = ase.Atoms(numbers, framework.fractional @ cell, cell=basis, pbc=True)
    atoms.wrap()
    return np.asarray(_calculator().create(atoms))


def soap_distances(first: Floats, second: Floats) -> Floats:
    """√(2 − 2k) between each row of `first` and each of `second`, where k is their cosine."""
    from scipy.spatial.distance import cdist

    return np.asarray(np.sqrt(2 * cdist(np.atleast_2d(first), second, "cosine").clip(0)))


@cache
def _calculator() -> Any:
    with needs_extra("atlas", "SOAP"):
        from dscribe.descriptors import SOAP

    return SOAP(CUTOFF_ANGSTROM, 8, 6, average="inner", species=["O", "Si"], periodic=True)
