"""Exact distances to the k nearest neighbours in a periodic point set."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.grid import Grid, build_grid, find_runs
from zeolit.crystal.lattice import checked_volume
from zeolit.errors import StructureError, UsageError
from zeolit.jit import kernel, unsigned
from zeolit.parallel import map_in_threads

MAX_NEIGHBOURS = 10_000
_BLOCK_VALUES = 2**18


def neighbour_distances(
    cell: Floats,
    fractional: Floats,
    k: int = 100,
    *,
    atoms: Ints | None = None,
    jobs: int | None = None,
) -> Floats:
    """For each atom, or each of `atoms`, the distances to its k nearest neighbours in order.

    `cell` has the lattice vectors as rows. Any cell will do, and coordinates need not be wrapped.
    """
    cell = np.ascontiguousarray(cell, np.float64)
    fractional = np.ascontiguousarray(fractional, np.float64)
    if cell.shape != (3, 3) or fractional.shape[1:] != (3,) or len(fractional) == 0:
        raise UsageError("the cell must be 3 × 3, and the coordinates n × 3 with n at least 1")
    if not np.isfinite(fractional).all():
        raise StructureError("a coordinate is not a number")
    chosen = np.arange(len(fractional))[slice(None) if atoms is None else atoms]
    blocks = squared_distances(cell, fractional, chosen, k, jobs)
    squared: Floats = np.concatenate([np.empty((0, k)), *(rows[:, 1 : k + 1] for rows in blocks)])
    return np.sqrt(squared)


def squared_distances(
    cell: Floats, fractional: Floats, atoms: Ints, k: int, jobs: int | None
) -> Iterator[Floats]:
    """Sorted squared distances, a block of atoms at a time.

    Column 0 is the atom itself, and columns past k hold scratch values.
    """
    if not 1 <= k <= MAX_NEIGHBOURS:
        raise UsageError(f"k must be between 1 and {MAX_NEIGHBOURS:,}, not {k}")
    # At the mean density this sphere holds a third more atoms than needed, which is nearly
    # always enough in a porous framework.
    volume = (1.3 * k + 8) * checked_volume(cell) / len(fractional)
    grid = build_grid(cell, fractional, (volume * 3 / (4 * math.pi)) ** (1 / 3), 8)
    search = partial(_search, cell, fractional, grid, k)
    size = _BLOCK_VALUES // k
    if len(atoms) <= size:
        return iter([search(atoms)])
    return map_in_threads(search, np.split(atoms, range(size, len(atoms), size)), jobs)


def _search(cell: Floats, fractional: Floats, grid: Grid, k: int, atoms: Ints) -> Floats:
    # numpy sorts up to 128 values in vector registers, so for k = 100 the rows are that wide.
    rows = np.empty((len(atoms), (k + k // 5 + 16) // 8 * 8 - 8))
    if _gather(grid, atoms, k + 1, rows):
        short = np.isnan(rows[:, 0])
        wider = build_grid(cell, fractional, 1.3 * grid.radius, 8)
        rows[short] = _search(cell, fractional, wider, k, atoms[short])
    rows.sort(axis=1)
    return rows


@kernel
def _gather(grid: Grid, atoms: Ints, needed: int, rows: Floats) -> int:
    """Fill each row with an atom's nearest squared distances, unsorted.

    Returns how many atoms have too few neighbours within the grid's radius; their rows are NaN.
    """
    squared, runs = np.empty(grid.points.shape[1]), np.empty((9, 2), np.int64)
    xs, ys, zs = grid.points[0], grid.points[1], grid.points[2]
    short = 0
    for index, atom in enumerate(atoms):
        x, y, z = grid.home[atom, 0], grid.home[atom, 1], grid.home[atom, 2]
        count = unsigned(0)
        for run in range(find_runs(grid, atom, runs)):
            start, length = unsigned(runs[run, 0]), unsigned(runs[run, 1] - runs[run, 0])
            for step in range(length):
                dx, dy, dz = xs[start + step] - x, ys[start + step] - y, zs[start + step] - z
                squared[count + step] = dx * dx + dy * dy + dz * dz
            count += length
        row = rows[index]
        bound = _choose_bound(squared, count, grid.radius**2, needed, len(row) - 1)
        if bound < 0:
            short += 1
            _fill_below(squared, unsigned(0), np.nan, row)
        else:
            _fill_below(squared, count, bound, row)
    return short


@kernel
def _choose_bound(squared: Floats, count: int, limit: float, least: int, most: int) -> float:
    """A bound with between `least` and `most` values below it; -1 if `limit` has too few.

    Where a shell of equal distances straddles that range, the bound is the shell's own value.
    """
    low, high, bound = 0.0, limit, limit
    while True:
        below = 0
        for index in range(count):
            below += squared[index] < bound
        if least <= below <= most:
            return bound
        if below > most:
            high = bound
        elif bound == limit:
            return -1.0
        else:
            low = bound
        # The count grows as the bound to the power 3/2. Bisect when that guess is no help.
        bound *= 1 + ((least + most) / (2 * below + 1) - 1) * 2 / 3
        if not low + 0.1 * (high - low) < bound < high - 0.01 * (high - low):
            bound = (low + high) / 2
            if not low < bound < high:
                return low


@kernel
def _fill_below(squared: Floats, count: int, bound: float, row: Floats) -> None:
    """Copy the values below the bound, without a branch, and pad the row with the bound."""
    filled = unsigned(0)
    for index in range(count):
        value = squared[index]
        row[filled] = value
        filled += unsigned(value < bound)
    for index in range(filled, unsigned(len(row))):
        row[index] = bound
