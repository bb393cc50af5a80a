"""Distance least squares: the SiO2 geometry of a framework that best keeps its ideal distances."""

from dataclasses import replace
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.structure import SILICA_BOND_ANGSTROM, Framework
from zeolit.crystal.symmetry import found_symmetry

# The distances in Å, and their weights, with which the IZA refines its own models.
SI_O, O_O, SI_SI = (SILICA_BOND_ANGSTROM, 2.0), (2.629, 0.61), (3.07, 0.23)
_MAX_STEPS = 5000
_SYMMETRY_ANGSTROM = 0.02
# Finding the symmetry of a larger cell takes longer than it saves.
_MAX_SYMMETRIC_ATOMS = 10_000


def refine(framework: Framework) -> Framework:
    """The framework as SiO2 with its atoms and cell refined.

    It goes downhill from the given geometry, and keeps that geometry's symmetry.
    """
    from scipy.optimize import minimize
    from scipy.sparse import csr_array

    first, second, offsets, (targets, weights) = _restraints(framework)
    count, arms = len(first), np.linalg.norm(framework.bond_offsets @ framework.cell, axis=1)
    cell = framework.cell * SI_O[0] / arms.mean()
    signs, rows = np.repeat([-1.0, 1.0], count), np.tile(np.arange(count), 2)
    difference = csr_array(
        (signs, (rows, np.concatenate((first, second)))), (count, len(framework))
    )
    start, gather = offsets @ cell, difference.T.tocsr()
    strains, patterns = _symmetric_changes(cell, framework)
    to_patterns = patterns.T.tocsr()
    # With this unit, a step of the cell changes the distances about as much as a step of an atom.
    unit = 1 / np.sqrt(count)

    def unpacked(variables: Floats) -> tuple[Floats, Floats]:
        strain = unit * (strains @ variables[:9]).reshape(3, 3)
        return np.eye(3) + (strain + strain.T) / 2, (patterns @ variables[9:]).reshape(-1, 3)

    def misfit(variables: Floats) -> tuple[float, Floats]:
        stretch, moves = unpacked(variables)
        before = start + difference @ moves
        vectors = before @ stretch
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        errors = weights * (lengths - targets)
        forces = vectors * (2 * weights * errors / lengths)[:, None]
        by_strain = unit * before.T @ forces
        by_move = gather @ forces @ stretch
        slopes = (by_strain + by_strain.T).ravel() / 2 @ strains, to_patterns @ by_move.ravel()
        return float(errors @ errors), np.concatenate(slopes)

    options = {"maxiter": _MAX_STEPS, "ftol": 1e-11, "gtol": 1e-5}
    best = minimize(
        misfit, np.zeros(9 + patterns.shape[1]), jac=True, method="L-BFGS-B", options=options
    )
    stretch, moves = unpacked(best.x)
    shifts, (t, anion) = moves @ np.linalg.inv(cell), framework.bonds.T
    return replace(
        framework,
        cell=cell @ stretch,
        fractional=framework.fractional + shifts,
        numbers=np.where(framework.is_t, 14, 8),
        occupancy=np.ones(len(framework)),
        orbits=np.arange(len(framework)),
        bond_offsets=framework.bond_offsets + shifts[anion] - shifts[t],
    )


def _symmetric_changes(cell: Floats, framework: Framework) -> tuple[Floats, Any]:
    """Matrices from free variables to a strain, and to the atoms' moves, that keep the symmetry."""
    from scipy.sparse import csr_array, eye_array
    from scipy.spatial import KDTree

    places, found = framework.fractional % 1 % 1, None
    if len(framework) <= _MAX_SYMMETRIC_ATOMS:
        found = found_symmetry(cell, places, framework.is_t * 1, _SYMMETRY_ANGSTROM)
    if found is None:
        return np.eye(9), eye_array(3 * len(framework), format="csr")
    turns = cell.T @ found["rotations"] @ np.linalg.inv(cell.T)
    sites, multiplicity = np.unique(found["equivalent_atoms"], return_counts=True)
    images = places[sites] @ found["rotations"].mT + found["translations"][:, None]
    atoms = KDTree(places, boxsize=1).query(images % 1 % 1)[1]
    # Each site's move is turned to each of its images, and so averaged over its own symmetry.
    rows = 3 * atoms[:, :, None, None] + np.arange(3)[:, None]
    columns = 3 * np.arange(len(sites))[:, None, None] + np.arange(3)
    values = turns[:, None] * np.sqrt(multiplicity)[:, None, None] / len(turns)
    values, rows, columns = (x.ravel() for x in np.broadcast_arrays(values, rows, columns))
    strains = np.einsum("gij,gkl->ikjl", turns, turns).reshape(9, 9) / len(turns)
    return strains, csr_array((values, (rows, columns)), (3 * len(framework), 3 * len(sites)))


def _restraints(framework: Framework) -> tuple[Ints, Ints, Floats, Floats]:
    """Each pair's atoms, the fractional vector between them, and its distance and weight."""
    (t, anion), arms = framework.bonds.T, framework.bond_offsets
    (a, b), (c, d) = _pairs_within(t), _pairs_within(anion)
    return (
        np.concatenate((t, anion[a], t[c])),
        np.concatenate((anion, anion[b], t[d])),
        np.concatenate((arms, arms[b] - arms[a], arms[c] - arms[d])),
        np.repeat([SI_O, O_O, SI_SI], [len(t), len(a), len(c)], axis=0).T,
    )


def _pairs_within(groups: Ints) -> Ints:
    """Every two indices that have the same group. A group has at most four."""
    order = np.argsort(groups, kind="stable")
    pairs = np.hstack([[order[:-gap], order[gap:]] for gap in (1, 2, 3)])
    return pairs[:, groups[pairs[0]] == groups[pairs[1]]]
