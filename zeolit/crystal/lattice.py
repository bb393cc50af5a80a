"""Unit cells: building, checking and reducing them."""

import math

import numpy as np

from zeolit.arrays import Floats
from zeolit.errors import StructureError
from zeolit.jit import kernel

MAX_EDGE_ANGSTROM = 1e6


def cell_from_parameters(
    a: float, b: float, c: float, alpha: float, beta: float, gamma: float
) -> Floats:
    """Lattice vectors with a along x and b in the xy plane. Angles are in degrees."""
    if min(a, b, c) > 0 and all(0 < angle < 180 for angle in (alpha, beta, gamma)):
        cos_a, cos_b, cos_g = (math.cos(math.radians(angle)) for angle in (alpha, beta, gamma))
        sin_g = math.sin(math.radians(gamma))
        y = (cos_a - cos_b * cos_g) / sin_g
        z_squared = 1 - cos_b**2 - y**2
        if z_squared > 1e-12:
            rows = [a, 0, 0], [b * cos_g, b * sin_g, 0], [c * cos_b, c * y, c * z_squared**0.5]
            return np.array(rows)
    raise StructureError(
        f"the cell {a:g} × {b:g} × {c:g} Å with angles {alpha:g}, {beta:g}, {gamma:g}° "
        "has no volume"
    )


def cell_parameters(cell: Floats) -> Floats:
    """a, b and c, and α, β and γ in degrees."""
    lengths = np.linalg.norm(cell, axis=1)
    a, b, c = cell / lengths[:, None]
    return np.append(lengths, np.degrees(np.arccos([b @ c, a @ c, a @ b])))


def checked_volume(cell: Floats) -> float:
    """The volume of a cell that the kernels can work with; any other cell is refused."""
    a, b, c = cell.tolist()
    edges = math.hypot(*a), math.hypot(*b), math.hypot(*c)
    if not math.isfinite(sum(edges)):
        raise StructureError("the cell has a value that is not a number")
    if max(edges) > MAX_EDGE_ANGSTROM:
        raise StructureError(f"a cell edge is longer than the limit of {MAX_EDGE_ANGSTROM:,.0f} Å")
    volume: float = abs(
        a[0] * (b[1] * c[2] - b[2] * c[1])
        + a[1] * (b[2] * c[0] - b[0] * c[2])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
    )
    if volume <= 1e-10 * math.prod(edges):
        raise StructureError("the cell has no volume: it is missing, or its vectors lie in a plane")
    return volume


def to_fractional(cell: Floats, positions: Floats) -> Floats:
    """Cartesian positions as fractions of the lattice vectors."""
    checked_volume(cell)
    return np.asarray(positions @ np.linalg.inv(cell))


@kernel
def reduce_cell(cell: Floats) -> tuple[Floats, Floats]:
    """A short, nearly orthogonal basis of the same lattice, rotated to be lower triangular.

    Also returns the given vectors in that rotated frame: `fractional @ given` are positions in
    it. The method is Lenstra–Lenstra–Lovász reduction by Givens rotations.
    """
    both = np.empty((6, 3))
    for row in range(6):
        for axis in range(3):
            both[row, axis] = cell[row % 3, axis]
    _rotate(both, 0, 0, 2)
    _rotate(both, 0, 0, 1)
    _rotate(both, 1, 1, 2)
    row = 1
    while row < 3:
        for other in range(row - 1, -1, -1):
            multiple = np.rint(both[row, other] / both[other, other])
            for axis in range(3):
                both[row, axis] -= multiple * both[other, axis]
        if both[row, row] ** 2 + both[row, row - 1] ** 2 < 0.99 * both[row - 1, row - 1] ** 2:
            for axis in range(3):
                both[row, axis], both[row - 1, axis] = both[row - 1, axis], both[row, axis]
            _rotate(both, row - 1, row - 1, row)
            row = max(row - 1, 1)
        else:
            row += 1
    for row in range(3):
        sign = math.copysign(1.0, both[row, row])
        for axis in range(3):
            both[row, axis] *= sign
    return both[:3], both[3:]


@kernel
def _rotate(vectors: Floats, row: int, onto: int, away: int) -> None:
    """Turn all vectors so that one of them has no component along the axis `away`."""
    length = math.hypot(vectors[row, onto], vectors[row, away])
    if length > 0:
        cos, sin = vectors[row, onto] / length, vectors[row, away] / length
        for index in range(len(vectors)):
            x, y = vectors[index, onto], vectors[index, away]
            vectors[index, onto], vectors[index, away] = cos * x + sin * y, cos * y - sin * x
        vectors[row, away] = 0.0
