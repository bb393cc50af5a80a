"""The net drawn from its topology alone, so that it has all the symmetry that its cell allows.

Each vertex is put at the centre of its neighbours, and the whole is stretched until its edges
point equally in all directions. Strain and thermal motion in a file leave no trace in this.
"""

import math

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.descriptors.net import ATOM, Net
from zeolit.jit import dot, kernel

_EDGE_ANGSTROM = 3.0
_RESIDUAL_ANGSTROM = 1e-7


@kernel
def barycentric(net: Net) -> Net:
    """The same net with the vectors of that drawing. Their root mean square is 3 Å."""
    vectors = net.vectors.copy()
    for axis in range(3):
        moves = _balance(net.steps, vectors, axis)
        for atom in range(len(vectors)):
            for slot in range(4):
                near = (atom + net.steps[atom, slot]) & ATOM
                vectors[atom, slot, axis] += moves[near] - moves[atom]
    _make_isotropic(vectors.reshape(-1, 3), int(np.count_nonzero(net.steps)))
    return Net(net.steps, vectors, net.angles)


@kernel
def _balance(steps: Ints, vectors: Floats, axis: int) -> Floats:
    """The moves along one axis after which each atom's vectors sum to 0, by conjugate gradients."""
    moves, residual, product = np.zeros(len(steps)), np.zeros(len(steps)), np.empty(len(steps))
    for atom in range(len(steps)):
        for slot in range(4):
            residual[atom] += vectors[atom, slot, axis]
    direction, size = residual.copy(), dot(residual, residual)
    for _ in range(10 * len(steps)):
        if size < _RESIDUAL_ANGSTROM**2:
            break
        for atom in range(len(steps)):
            product[atom] = 4 * direction[atom]
            for slot in range(4):
                product[atom] -= direction[(atom + steps[atom, slot]) & ATOM]
        length = size / dot(direction, product)
        for atom in range(len(steps)):
            moves[atom] += length * direction[atom]
            residual[atom] -= length * product[atom]
        before, size = size, dot(residual, residual)
        for atom in range(len(steps)):
            direction[atom] = residual[atom] + size / before * direction[atom]
    return moves


@kernel
def _make_isotropic(vectors: Floats, edges: int) -> None:
    """Gram–Schmidt on the x, y and z columns."""
    squared = edges * _EDGE_ANGSTROM**2 / 3
    for axis in range(3):
        column = vectors[:, axis]
        for earlier in range(axis):
            overlap = dot(column, vectors[:, earlier]) / squared
            for row in range(len(column)):
                column[row] -= overlap * vectors[row, earlier]
        scale = math.sqrt(squared / dot(column, column))
        for row in range(len(column)):
            column[row] *= scale
