"""Average minimum distances (AMD) and pointwise distance distributions (PDD).

Both are defined by Widdowson and Kurlin, and don't depend on the choice of cell.
"""

import math

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Inputs
from zeolit.crystal.reading import read
from zeolit.crystal.structure import Crystal
from zeolit.descriptors.equal_rows import leaders
from zeolit.descriptors.neighbours import neighbour_distances, squared_distances
from zeolit.jit import kernel, unsigned

SAME_ROW_ANGSTROM = 1e-4


def amd(structure: Inputs, k: int = 100, *, jobs: int | None = None) -> Floats:
    """The mean distance, in Å, from an atom to its 1st, 2nd, … k-th nearest neighbour.

    A `Crystal` is taken as it is; anything else is read, and its framework is described.
    """
    crystal = structure if isinstance(structure, Crystal) else read(structure)
    atoms, multiplicity = crystal.asymmetric_unit()
    blocks = squared_distances(crystal.cell, crystal.fractional, atoms, k, jobs)
    total, done = np.zeros(k), 0
    for rows in blocks:
        _add_distances(rows, multiplicity[done:], total)
        done += len(rows)
    return total / len(crystal)


def pdd(structure: Inputs, k: int = 100, *, jobs: int | None = None) -> Floats:
    """One row for each distinct environment: its share of the atoms, then its k distances in Å.

    Rows that agree within 1e-4 Å are one environment. They are in lexicographic order.
    """
    crystal = structure if isinstance(structure, Crystal) else read(structure)
    atoms, multiplicity = crystal.asymmetric_unit()
    rows = neighbour_distances(crystal.cell, crystal.fractional, k, atoms=atoms, jobs=jobs)
    groups = np.unique(leaders(rows, SAME_ROW_ANGSTROM), return_inverse=True)[1]
    weights = np.bincount(groups, multiplicity)
    merged = np.zeros((len(weights), k))
    np.add.at(merged, groups, rows * multiplicity[:, None])
    merged /= weights[:, None]
    order = np.lexsort(merged.round(9).T[::-1])
    return np.column_stack((weights / len(crystal), merged))[order]


@kernel
def _add_distances(squared: Floats, weights: Ints, total: Floats) -> None:
    for index in range(len(squared)):
        row, weight = squared[index], float(weights[index])
        for column in range(unsigned(len(total))):
            total[column] += weight * math.sqrt(row[column + unsigned(1)])
