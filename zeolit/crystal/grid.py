"""The padded cell list under every neighbour search, and the search for close pairs.

Whatever its angles, a lattice with a lower-triangular basis is tiled by the rectangular box of
the basis's diagonal. The atoms are wrapped into that box, the box is padded with their images,
and all points are sorted into columns along z. The candidates around an atom are then nine
unbroken runs of memory, which a loop can cover with vector instructions.
"""

import math
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.lattice import reduce_cell
from zeolit.errors import StructureError
from zeolit.jit import kernel, unsigned

# Far more than any real crystal has within a bond length; it bounds the work on bad input.
MAX_PAIRS_PER_ATOM = 100


class Grid(NamedTuple):
    """Atoms and their images, binned for searches out to `radius`."""

    radius: float
    cell: Floats
    """The crystal's own lattice vectors, in the grid's frame."""
    home: Floats
    """The position of each atom of the cell."""
    points: Floats
    """The x, y and z rows of every image, in bin order."""
    atoms: Ints
    """The atom that each point is an image of."""
    starts: Ints
    """The first point of each bin."""
    shape: tuple[int, int, int]
    bins_per_angstrom: tuple[float, float, float]


class Pairs(NamedTuple):
    """Close pairs of atoms, each listed once."""

    first: Ints
    second: Ints
    distance: Floats
    offset: Floats
    """The fractional vector from the first atom to the close image of the second."""


def close_pairs(cell: Floats, fractional: Floats, cutoff_angstrom: float) -> Pairs:
    """Every pair of atoms closer than the cutoff, across any number of cell boundaries."""
    for per_atom in (3, MAX_PAIRS_PER_ATOM):
        found = _close_pairs(cell, fractional, cutoff_angstrom, per_atom * len(fractional))
        if found[4]:
            return Pairs(*found[:4])
    raise StructureError(
        f"atoms overlap: each has over {MAX_PAIRS_PER_ATOM} others within {cutoff_angstrom:g} Å"
    )


@kernel
def build_grid(cell: Floats, fractional: Floats, radius: float, layers: int) -> Grid:
    """Bins are `radius` wide, and `layers` of them make up `radius` along z."""
    basis, given = reduce_cell(cell)
    # The margin is a little more than the radius, so that rounding never loses an image.
    margin = 1.000001 * radius
    size = (basis[0, 0] + 2 * margin, basis[1, 1] + 2 * margin, basis[2, 2] + 2 * margin)
    home = _wrap(basis, given, fractional, margin)
    images, owners = _pad(basis, home, size)

    width = margin
    while (size[0] / width + 1) * (size[1] / width + 1) * (size[2] / width + 1) > (
        4 * len(owners) + 512
    ):
        width *= 1.25  # In a nearly empty cell, fine bins would outnumber the atoms.
    scale = (1 / width, 1 / width, layers / width)
    shape = (int(size[0] * scale[0]) + 1, int(size[1] * scale[1]) + 1, int(size[2] * scale[2]) + 1)

    bins = np.empty(len(owners), np.int64)
    starts = np.zeros(shape[0] * shape[1] * shape[2] + 2, np.int64)
    for image in range(len(owners)):
        column = int(images[image, 0] * scale[0]) * shape[1] + int(images[image, 1] * scale[1])
        bins[image] = column * shape[2] + int(images[image, 2] * scale[2])
        starts[unsigned(bins[image] + 2)] += 1
    for index in range(2, len(starts)):
        starts[index] += starts[index - 1]
    points, atoms = np.empty((3, len(owners))), np.empty(len(owners), np.int64)
    for image in range(len(owners)):
        slot = unsigned(starts[unsigned(bins[image] + 1)])
        starts[unsigned(bins[image] + 1)] += 1
        atoms[slot] = owners[image]
        for axis in range(3):
            points[axis, slot] = images[image, axis]
    return Grid(radius, given, home, points, atoms, starts, shape, scale)


@kernel
def _wrap(basis: Floats, given: Floats, fractional: Floats, margin: float) -> Floats:
    """Positions inside the box, whose corner is `margin` from the origin along each axis."""
    home = np.empty((len(fractional), 3))
    for atom in range(len(fractional)):
        u, v, w = fractional[atom, 0], fractional[atom, 1], fractional[atom, 2]
        u, v, w = u - np.floor(u), v - np.floor(v), w - np.floor(w)
        x = u * given[0, 0] + v * given[1, 0] + w * given[2, 0]
        y = u * given[0, 1] + v * given[1, 1] + w * given[2, 1]
        z = u * given[0, 2] + v * given[1, 2] + w * given[2, 2]
        x, y, z = _lowest_layer(basis, x, y, z)
        x, y = _lowest_row(basis, x, y)
        home[atom, 0] = _lowest_point(basis, x) + margin
        home[atom, 1], home[atom, 2] = y + margin, z + margin
    return home


@kernel
def _pad(basis: Floats, home: Floats, size: tuple[float, float, float]) -> tuple[Floats, Ints]:
    """Every image of every atom between the origin and `size`."""
    most = len(home)
    for axis in range(3):
        most *= int(size[axis] / basis[axis, axis] + 1e-6) + 1
    images, owners, count = np.empty((most, 3)), np.empty(most, np.int64), 0
    for atom in range(len(home)):
        layer_x, layer_y, z = _lowest_layer(basis, home[atom, 0], home[atom, 1], home[atom, 2])
        while z < size[2]:
            row_x, y = _lowest_row(basis, layer_x, layer_y)
            while y < size[1]:
                x = _lowest_point(basis, row_x)
                while x < size[0]:
                    slot = unsigned(count)
                    images[slot, 0], images[slot, 1], images[slot, 2] = x, y, z
                    owners[slot] = atom
                    count += 1
                    x += basis[0, 0]
                row_x, y = row_x + basis[1, 0], y + basis[1, 1]
            layer_x, layer_y, z = layer_x + basis[2, 0], layer_y + basis[2, 1], z + basis[2, 2]
    return images[:count], owners[:count]


@kernel
def _lowest_layer(basis: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    steps = np.floor(z / basis[2, 2])
    return x - steps * basis[2, 0], y - steps * basis[2, 1], z - steps * basis[2, 2]


@kernel
def _lowest_row(basis: Floats, x: float, y: float) -> tuple[float, float]:
    steps = np.floor(y / basis[1, 1])
    return x - steps * basis[1, 0], y - steps * basis[1, 1]


@kernel
def _lowest_point(basis: Floats, x: float) -> float:
    return float(x - math.floor(x / basis[0, 0]) * basis[0, 0])


@kernel
def points_near(grid: Grid, atoms: Ints) -> Ints:
    """The points that are within the grid's radius of any of these atoms."""
    is_near, runs = np.zeros(grid.points.shape[1], np.bool_), np.empty((9, 2), np.int64)
    for atom in atoms:
        for run in range(find_runs(grid, atom, runs)):
            for point in range(runs[run, 0], runs[run, 1]):
                squared = 0.0
                for axis in range(3):
                    squared += (grid.points[axis, point] - grid.home[atom, axis]) ** 2
                is_near[point] |= squared <= grid.radius**2
    return np.flatnonzero(is_near)


@kernel
def find_runs(grid: Grid, atom: int, runs: Ints) -> int:
    """Fill `runs` with up to nine (start, stop) ranges of points that cover an atom's sphere."""
    x, y, z = grid.home[atom, 0], grid.home[atom, 1], grid.home[atom, 2]
    scale, shape, radius = grid.bins_per_angstrom, grid.shape, grid.radius
    width, count = 1 / scale[0], 0
    for a in range(int((x - radius) * scale[0]), int((x + radius) * scale[0]) + 1):
        gap_x = max(a * width - x, x - (a + 1) * width, 0.0)
        for b in range(int((y - radius) * scale[1]), int((y + radius) * scale[1]) + 1):
            gap_y = max(b * width - y, y - (b + 1) * width, 0.0)
            half_chord = math.sqrt(max(radius**2 - gap_x**2 - gap_y**2, 0.0))
            column = (a * shape[1] + b) * shape[2]
            runs[count, 0] = grid.starts[unsigned(column + int((z - half_chord) * scale[2]))]
            runs[count, 1] = grid.starts[unsigned(column + int((z + half_chord) * scale[2]) + 1)]
            count += 1
    return count


@kernel
def _close_pairs(
    cell: Floats, fractional: Floats, cutoff: float, room: int
) -> tuple[Ints, Ints, Floats, Floats, bool]:
    grid = build_grid(cell, fractional, cutoff, 1)
    first, second = np.empty(room, np.int64), np.empty(room, np.int64)
    distance, offset = np.empty(room), np.empty((room, 3))
    inverse, runs, count = _invert(grid.cell), np.empty((9, 2), np.int64), 0
    points, home, atoms = grid.points, grid.home, grid.atoms
    for atom in range(len(home)):
        for run in range(find_runs(grid, atom, runs)):
            for point in range(unsigned(runs[run, 0]), unsigned(runs[run, 1])):
                x = points[0, point] - home[atom, 0]
                y = points[1, point] - home[atom, 1]
                z = points[2, point] - home[atom, 2]
                squared = x * x + y * y + z * z
                if (squared >= cutoff**2) | (atoms[point] < atom):
                    continue
                # Of an atom's own images at +t and -t, this skew direction keeps one.
                if atoms[point] == atom and x + math.e * y + math.pi * z < 1e-6:
                    continue
                if count == room:
                    return first, second, distance, offset, False
                first[count], second[count] = atom, atoms[point]
                distance[count] = math.sqrt(squared)
                for axis in range(3):
                    offset[count, axis] = (
                        x * inverse[0, axis] + y * inverse[1, axis] + z * inverse[2, axis]
                    )
                count += 1
    return first[:count], second[:count], distance[:count], offset[:count], True


@kernel
def _invert(matrix: Floats) -> Floats:
    """By cofactors: numba's `np.linalg.inv` would load SciPy's LAPACK at every start."""
    inverse = np.empty((3, 3))
    for row in range(3):
        for column in range(3):
            a, b, c, d = (row + 1) % 3, (row + 2) % 3, (column + 1) % 3, (column + 2) % 3
            inverse[column, row] = matrix[a, c] * matrix[b, d] - matrix[a, d] * matrix[b, c]
    determinant = 0.0
    for axis in range(3):
        determinant += matrix[0, axis] * inverse[axis, 0]
    for row in range(3):
        for column in range(3):
            inverse[row, column] /= determinant
    return inverse
