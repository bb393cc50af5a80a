"""Other fillings of a framework's pores. They change the intensities, above all at low angles."""

from dataclasses import replace
from itertools import product

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.crystal.structure import Framework
from zeolit.xrd.atoms import Scatterers

OXYGEN, CAESIUM = 8, 55
_CATIONS = [3, 11, 12, 19, 20, 37, 38]
_SPLIT_ANGSTROM = 0.8
_CONTACT_ANGSTROM = 2.6
_GRID_ANGSTROM = 1.0
_MOST_POINTS = 30_000
# About that of liquid water, and of most templates.
_ELECTRONS_PER_CUBIC_ANGSTROM = 0.4


def in_framework(atoms: Scatterers, framework: Framework) -> Mask:
    """Which atoms belong to the framework."""
    return _distances(atoms.cell, atoms.fractional, framework.fractional) < _SPLIT_ANGSTROM


def pore_liquid(host: Scatterers) -> Scatterers:
    """An even density wherever the host leaves room, as a grid of smeared atoms."""
    volume = abs(np.linalg.det(host.cell))
    spacing = max(_GRID_ANGSTROM, (volume / _MOST_POINTS) ** (1 / 3))
    # An even count keeps the grid centred wherever the cell is.
    shape = 2 * np.ceil(np.linalg.norm(host.cell, axis=1) / spacing / 2).astype(int)
    grid = np.indices(shape).reshape(3, -1).T / shape
    points = grid[_distances(host.cell, grid, host.fractional) > _CONTACT_ANGSTROM]
    occupancy = _ELECTRONS_PER_CUBIC_ANGSTROM * volume / len(grid) / OXYGEN
    each = np.ones(len(points))
    return replace(
        host,
        fractional=points,
        numbers=np.full(len(points), OXYGEN),
        occupancy=occupancy * each,
        b_iso=50 * spacing**2 * each,
    )


def exchanged(guests: Scatterers, element: int = CAESIUM) -> Scatterers:
    """With a heavier element for the cations and some of the water, or else for the water alone."""
    is_cation = np.isin(guests.numbers, _CATIONS)
    share = np.where(is_cation, 0.5, 0.25 * (guests.numbers == OXYGEN))
    gain = 1 + share * (element / guests.numbers - 1)
    return replace(guests, occupancy=guests.occupancy * gain)


def _distances(cell: Floats, points: Floats, atoms: Floats) -> Floats:
    """To the nearest atom; infinite beyond contact."""
    from scipy.spatial import KDTree

    margin = _CONTACT_ANGSTROM * np.linalg.norm(np.linalg.inv(cell), axis=0)
    shifts = np.array(list(product(*(range(-n, n + 1) for n in np.ceil(margin).astype(int)))))
    images = (atoms % 1 + shifts[:, None]).reshape(-1, 3)
    images = images[(np.abs(images - 0.5) < 0.5 + margin).all(axis=1)]
    tree = KDTree(images @ cell)
    return np.asarray(tree.query(points % 1 @ cell, distance_upper_bound=_CONTACT_ANGSTROM)[0])
