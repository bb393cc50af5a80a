"""Structure factors.

The phase exp 2πi(hx + ky + lz) is a product of three short tables. For atoms of one kind, the sum
over them is then a matrix product of (h, k) rows with l columns, with no sine in the inner loop.
"""

from functools import cache

import gemmi
import numpy as np
from numpy.typing import NDArray

from zeolit.arrays import Floats, Ints
from zeolit.errors import StructureError
from zeolit.jit import kernel
from zeolit.xrd.atoms import Scatterers

Complexes = NDArray[np.complex128]

MAX_REFLECTIONS = 5_000_000
MAX_TERMS = 2e11
_TABLE_ENTRIES = 2**21


def half_sphere(cell: Floats, q_max: float) -> tuple[Ints, Floats]:
    """One of each Friedel pair of indices up to `q_max`, with its q. Equal (h, k) are adjacent."""
    reach = np.floor(q_max * np.linalg.norm(cell, axis=1) + 1e-9).astype(np.int64)
    count = 2 * np.pi / 3 * q_max**3 * abs(np.linalg.det(cell))
    if max(count, np.prod(reach + 1.0) / 10) > MAX_REFLECTIONS:
        raise StructureError(
            f"the cell has more reflections than the limit of {MAX_REFLECTIONS:,} in this range. "
            "Lower the largest angle"
        )
    return _half_sphere(np.linalg.inv(cell @ cell.T).astype(float), reach, q_max)


@kernel
def _half_sphere(metric: Floats, reach: Ints, q_max: float) -> tuple[Ints, Floats]:
    indices, q = np.empty((0, 3), np.int64), np.empty(0)
    for is_writing in (False, True):
        count = 0
        for h in range(reach[0] + 1):
            for k in range(-reach[1] if h else 0, reach[1] + 1):
                # q² is a parabola in l.
                flat = metric[0, 0] * h * h + 2 * metric[0, 1] * h * k + metric[1, 1] * k * k
                centre = -(metric[0, 2] * h + metric[1, 2] * k) / metric[2, 2]
                least = flat - metric[2, 2] * centre**2
                if least > q_max**2:
                    continue
                half = np.sqrt((q_max**2 - least) / metric[2, 2])
                first = int(np.ceil(centre - half)) if h or k else 1
                for m in range(first, int(np.floor(centre + half)) + 1):
                    if is_writing:
                        indices[count, 0], indices[count, 1], indices[count, 2] = h, k, m
                        q[count] = np.sqrt(least + metric[2, 2] * (m - centre) ** 2)
                    count += 1
        if not is_writing:
            indices, q = np.empty((count, 3), np.int64), np.empty(count)
    return indices, q


def structure_factors(atoms: Scatterers, indices: Ints, q: Floats) -> Complexes:
    """F in electrons, for the reflections of `half_sphere`. There is no anomalous dispersion."""
    if len(q) * len(atoms.numbers) > MAX_TERMS:
        raise StructureError(
            f"{len(atoms.numbers):,} atoms and {len(q):,} reflections are more than the limit of "
            f"{MAX_TERMS:.0e} terms. Lower the largest angle"
        )
    factors = np.zeros(len(q), np.complex128)
    if not len(q):
        return factors
    rows, places, reach = _rows(indices)
    s_squared = (q * q / 4).astype(np.float32)
    forms = {number: _form_factor(number, s_squared) for number in set(atoms.numbers.tolist())}
    kinds = atoms.numbers + 128 * np.rint(100 * atoms.b_iso)
    at_once = max(_TABLE_ENTRIES // (len(rows) + 2 * int(reach.sum())), 1)
    for kind in set(kinds.tolist()):
        own = np.flatnonzero(kinds == kind)
        form = forms[int(atoms.numbers[own[0]])]
        if b_iso := float(atoms.b_iso[own[0]]):
            form = form * np.exp(-b_iso * s_squared)
        for start in range(0, len(own), at_once):
            some = own[start : start + at_once]
            planes, columns = _tables(atoms.fractional[some], atoms.occupancy[some], rows, reach)
            _add(factors, (planes @ columns.T).ravel(), places, form)
    return factors


@cache
def _gaussians(number: int) -> NDArray[np.float32]:
    return np.array(gemmi.Element(number).it92.get_coefs(), np.float32)


def _form_factor(number: int, s_squared: NDArray[np.float32]) -> NDArray[np.float32]:
    """Of the neutral atom: four Gaussians and a constant (International Tables C, 6.1.1.4)."""
    terms = _gaussians(number)
    return np.asarray(terms[:4] @ np.exp(-terms[4:8, None] * s_squared) + terms[8])


@kernel
def _rows(indices: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (h, k), each reflection's place in a table of them by l, and the reach."""
    reach = np.zeros(3, np.int64)
    for at in range(len(indices)):
        for axis in range(3):
            reach[axis] = max(reach[axis], abs(indices[at, axis]))
    rows, places = np.empty((len(indices), 2), np.int64), np.empty(len(indices), np.int64)
    row = -1
    for at in range(len(indices)):
        if at == 0 or indices[at, 0] != rows[row, 0] or indices[at, 1] != rows[row, 1]:
            row += 1
            rows[row, 0], rows[row, 1] = indices[at, 0], indices[at, 1]
        places[at] = row * (2 * reach[2] + 1) + indices[at, 2] + reach[2]
    return rows[: row + 1], places, reach


@kernel
def _powers(coordinates: Floats, reach: int) -> NDArray[np.complex64]:
    """exp(2πi n x) for n from -reach to reach, a row for each n."""
    table = np.empty((2 * reach + 1, len(coordinates)), np.complex64)
    for atom in range(len(coordinates)):
        angle = 2 * np.pi * coordinates[atom]
        step, power = complex(np.cos(angle), np.sin(angle)), 1 + 0j
        for n in range(reach + 1):
            table[reach + n, atom], table[reach - n, atom] = power, power.conjugate()
            power *= step
    return table


@kernel
def _tables(
    fractional: Floats, occupancy: Floats, rows: Ints, reach: Ints
) -> tuple[NDArray[np.complex64], NDArray[np.complex64]]:
    along_x, along_y = _powers(fractional[:, 0], reach[0]), _powers(fractional[:, 1], reach[1])
    along_z = _powers(fractional[:, 2], reach[2])
    planes = np.empty((len(rows), len(occupancy)), np.complex64)
    for row in range(len(rows)):
        x, y = along_x[reach[0] + rows[row, 0]], along_y[reach[1] + rows[row, 1]]
        for atom in range(len(occupancy)):
            planes[row, atom] = x[atom] * y[atom]
    for row in range(len(along_z)):
        for atom in range(len(occupancy)):
            along_z[row, atom] *= occupancy[atom]
    return planes, along_z


@kernel
def _add(
    factors: Complexes, sums: NDArray[np.complex64], places: Ints, form: NDArray[np.float32]
) -> None:
    for at in range(len(factors)):
        factors[at] += form[at] * sums[places[at]]
