"""The shape of a framework's pores, as a guest sees it. It needs nothing but the atoms.

The cell is scaled to the T–O bond of silica and covered with a grid. Each point holds its
clearance from the anions, and the Lennard-Jones energy of a CH2 group placed there.
"""

import math

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.lattice import reduce_cell
from zeolit.crystal.structure import Framework
from zeolit.errors import StructureError
from zeolit.jit import kernel, unsigned

MAX_CELL_CUBIC_ANGSTROM = 2e6
_SPACING, _REACH, _ANION_RADIUS = 0.4, 9.0, 1.35
_WELL_ANGSTROM = 3.8
_PROBES = np.array([1.0, 1.4, 1.8, 2.2, 2.6, 3.0, 3.5, 4.0, 5.0])
_CHORD_PROBES = np.array([1.4, 1.8, 2.3, 2.8, 3.3])
_WELL_DEPTHS = np.array([0.0, 4.0, 7.0, 10.0, 13.0])
_LONGEST_HALF_CHORD, _CHORD_ORIGINS = 12.0, 200

PORE_FEATURES = (
    *("volume_per_t", "largest_sphere", "mean_clearance"),
    *(f"open_to_{x}" for x in _PROBES),
    *(f"filled_by_{x}" for x in _PROBES),
    *(f"well_below_{x}" for x in _WELL_DEPTHS),
    *(f"{name}_chord_{x}" for x in _CHORD_PROBES for name in ("mean", "long", "longest")),
)


def pore_features(framework: Framework) -> Floats:
    """The `PORE_FEATURES`. Volumes are for one T atom, and lengths are in Å."""
    if framework.volume > MAX_CELL_CUBIC_ANGSTROM:
        raise StructureError(
            f"{framework.name}: the cell is larger than the limit of "
            f"{MAX_CELL_CUBIC_ANGSTROM:,.0f} Å³ for measuring pores"
        )
    cell, given = reduce_cell(framework.cell / framework.size_against_silica)
    shape = np.ceil(np.linalg.norm(cell, axis=1) / _SPACING).astype(np.int64)
    step = np.tril(cell / shape[:, None])
    to_grid = np.linalg.inv(step)
    clearance, energy = _fields(framework.fractional[~framework.is_t] @ given, step, shape)

    per_t = abs(np.linalg.det(cell)) / framework.is_t.sum()
    spheres = _covering_radii(clearance, step)
    rays = directions(150) @ to_grid * _SPACING
    reach = int(_LONGEST_HALF_CHORD / _SPACING)
    moves = np.floor(np.arange(-reach, reach)[:, None] * rays[:, None] + 0.5).astype(int) % shape
    chords = [_chords(clearance, _origins(clearance > x), moves, x) for x in _CHORD_PROBES]
    return np.array(
        [
            *(per_t, clearance.max(), clearance[clearance > 0].mean()),
            *(np.cbrt(per_t * np.clip((clearance - x) / 0.3 + 0.5, 0, 1).mean()) for x in _PROBES),
            *(np.sqrt(per_t * np.clip((spheres - x) / 0.5 + 0.5, 0, 1).mean()) for x in _PROBES),
            *(np.sqrt(per_t * np.clip(-energy - x, 0, None).mean()) for x in _WELL_DEPTHS),
            *np.ravel(chords),
        ]
    )


def directions(count: int) -> Floats:
    """Unit vectors spread evenly over half a sphere, on a Fibonacci spiral."""
    z = (np.arange(count) + 0.5) / count
    angle, radius = np.arange(count) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - z**2)
    return np.column_stack((radius * np.cos(angle), radius * np.sin(angle), z))


def _origins(is_open: Floats) -> Ints:
    points = np.argwhere(is_open)
    return points[np.random.default_rng(0).permutation(len(points))[:_CHORD_ORIGINS]]


@kernel
def _runs_within(centre: Floats, radius: float, step: Floats) -> list[tuple[int, int, int, int]]:
    """The grid points in a sphere, as (first i, last i + 1, j, k). `step` is lower triangular."""
    runs = []
    for k in _span(centre[2], radius, step[2, 2]):
        z = k * step[2, 2] - centre[2]
        in_layer = math.sqrt(max(radius**2 - z * z, 0.0))
        for j in _span(centre[1] - k * step[2, 1], in_layer, step[1, 1]):
            y = j * step[1, 1] + k * step[2, 1] - centre[1]
            in_row = math.sqrt(max(in_layer**2 - y * y, 0.0))
            row = _span(centre[0] - j * step[1, 0] - k * step[2, 0], in_row, step[0, 0])
            runs.append((row.start, row.stop, j, k))
    return runs


@kernel
def _span(centre: float, radius: float, step: float) -> range:
    middle, half = centre / step, radius / abs(step)
    return range(math.ceil(middle - half), math.floor(middle + half) + 1)


@kernel
def _fields(anions: Floats, step: Floats, shape: Ints) -> tuple[Floats, Floats]:
    """The clearance, and the energy in units of one pair's well."""
    nearest = np.full((shape[2], shape[1], shape[0]), _REACH**2)  # A run is contiguous.
    energy = np.zeros_like(nearest)
    for anion in anions:
        for first, stop, j, k in _runs_within(anion, _REACH, step):
            offset = j * step[1, 0] + k * step[2, 0] - anion[0]
            y, z = j * step[1, 1] + k * step[2, 1] - anion[1], k * step[2, 2] - anion[2]
            a, b, c = first % shape[0], unsigned(j % shape[1]), unsigned(k % shape[2])
            while first < stop:
                length = min(stop - first, shape[0] - a)
                for i in range(length):
                    at = unsigned(a + i)
                    squared = max(((first + i) * step[0, 0] + offset) ** 2 + y * y + z * z, 1.0)
                    nearest[c, b, at] = min(nearest[c, b, at], squared)
                    sixth = (_WELL_ANGSTROM**2 / squared) ** 3
                    energy[c, b, at] += sixth * (sixth - 2)
                first, a = first + length, 0
    return np.ascontiguousarray(np.sqrt(nearest).T) - _ANION_RADIUS, energy.T


@kernel
def _covering_radii(clearance: Floats, step: Floats) -> Floats:
    """The radius of the largest empty sphere that holds each point."""
    covering = np.zeros_like(clearance)
    na, nb, nc = clearance.shape
    for a, b, c in np.ndindex(na, nb, nc):
        radius = float(clearance[a, b, c])
        if radius < _PROBES[0] - 0.3 or _is_on_slope(clearance, a, b, c):
            continue
        for first, stop, j, k in _runs_within(
            a * step[0] + b * step[1] + c * step[2], radius, step
        ):
            row = covering[:, j % nb, k % nc]
            for i in range(first, stop):
                row[i % na] = max(row[i % na], radius)
    return covering


@kernel
def _is_on_slope(clearance: Floats, a: int, b: int, c: int) -> bool:
    """If so, a neighbour's sphere holds nearly all of this point's."""
    na, nb, nc = clearance.shape
    for i, j, k in np.ndindex(3, 3, 3):
        gain = clearance[(a + i - 1) % na, (b + j - 1) % nb, (c + k - 1) % nc] - clearance[a, b, c]
        if gain > 0.5 * _SPACING:
            return True
    return False


@kernel
def _chords(clearance: Floats, origins: Ints, moves: Ints, probe: float) -> Floats:
    """How far a probe moves in a line: on average, in a point's best direction, and at most.

    `moves` has the grid points along each line, with the origin in the middle.
    """
    if len(origins) == 0:
        return np.zeros(3)
    reach = moves.shape[1] // 2
    na, nb, nc = clearance.shape
    best, total = np.zeros(len(origins)), 0.0
    for n, (i, j, k) in enumerate(origins):
        for ray in range(len(moves)):
            length = 0.0
            for sign in (-1, 1):
                for t in range(reach + sign, reach + sign * reach, sign):
                    a, b, c = i + moves[ray, t, 0], j + moves[ray, t, 1], k + moves[ray, t, 2]
                    a, b, c = a - na * (a >= na), b - nb * (b >= nb), c - nc * (c >= nc)
                    if clearance[unsigned(a), unsigned(b), unsigned(c)] < probe:
                        break
                    length += _SPACING
            best[n], total = max(best[n], length), total + length
    lengths = np.array([total / len(origins) / len(moves), best.mean(), best.max()])
    return np.asarray(np.sqrt(lengths))
