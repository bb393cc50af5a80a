"""The periodic graph of T atoms, and the shells around one of its vertices.

A vertex of the infinite net is one integer: its atom in the low bits, and its cell above them.
Crossing a bond is then an addition, and two vertices are the same if their integers are.
"""

import math
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.lattice import reduce_cell
from zeolit.crystal.structure import MAX_ATOMS, Framework
from zeolit.jit import kernel, unsigned

_ATOM_BITS = MAX_ATOMS.bit_length()
_CELL_BITS = 14
ATOM = 2**_ATOM_BITS - 1
"""`vertex & ATOM` is the vertex's atom."""
NONE = -1
_EMPTY = 2**62


class Net(NamedTuple):
    """A row for each T atom, and a column for each of its up to four bridges."""

    steps: Ints
    """What to add to a vertex to reach its neighbour; 0 where there is no bridge."""
    vectors: Floats
    """From the atom to that neighbour, in Å, in the frame of `reduce_cell`."""
    angles: Floats
    """The bridge's T–O–T angle in degrees, or NaN."""


class Ball(NamedTuple):
    """The vertices within some bonds of a centre, numbered shell by shell from 0 for the centre."""

    vertices: Ints
    starts: Ints
    """The first vertex of each shell, and then the total."""
    neighbours: Ints
    """By number; `NONE` for no bridge, or for one that leaves the ball."""


def net_of(framework: Framework) -> Net:
    """The net of a framework. Two bridges between the same two atoms are one edge."""
    basis, cell = reduce_cell(framework.cell)
    to_reduced = np.rint(cell @ np.linalg.inv(basis))
    number = np.cumsum(framework.is_t) - 1
    fractional, offsets = framework.fractional @ to_reduced, framework.bond_offsets @ to_reduced
    return _join(number, framework.bonds, fractional % 1, offsets, offsets @ basis)


def cell_parity(vertices: Ints) -> Ints:
    """Which cell of a 2 × 2 × 2 supercell each vertex is in, as three bits."""
    places = [_ATOM_BITS + _CELL_BITS * axis for axis in range(3)]
    # An even offset makes each axis's number positive, so that none borrows from the next.
    shifted = vertices + sum(2 ** (_CELL_BITS - 1) << place for place in places)
    x, y, z = (shifted >> place & 1 for place in places)
    return np.asarray(x + 2 * y + 4 * z)


@kernel
def _join(number: Ints, bonds: Ints, fractional: Floats, offsets: Floats, arms: Floats) -> Net:
    count = number[-1] + 1
    net = Net(np.zeros((count, 4), np.int64), np.zeros((count, 4, 3)), np.full((count, 4), np.nan))
    waiting = np.full(len(number), NONE)
    for bond in range(len(bonds)):
        other, waiting[bonds[bond, 1]] = waiting[bonds[bond, 1]], bond
        if other == NONE:
            continue
        a, b = bonds[other, 0], bonds[bond, 0]
        step, product, first, second = number[b] - number[a], 0.0, 0.0, 0.0
        for axis in range(3):
            end = fractional[a, axis] + offsets[other, axis] - offsets[bond, axis]
            step += round(end - fractional[b, axis]) << (_ATOM_BITS + _CELL_BITS * axis)
            product += arms[other, axis] * arms[bond, axis]
            first, second = first + arms[other, axis] ** 2, second + arms[bond, axis] ** 2
        angle = math.degrees(math.acos(max(-1.0, min(1.0, product / math.sqrt(first * second)))))
        for atom, sign in ((number[a], 1), (number[b], -1)):
            slot = 0
            while net.steps[atom, slot] != 0 and net.steps[atom, slot] != sign * step:
                slot += 1
            net.steps[atom, slot], net.angles[atom, slot] = sign * step, angle
            for axis in range(3):
                net.vectors[atom, slot, axis] = sign * (arms[other, axis] - arms[bond, axis])
    return net


@kernel
def ball_around(steps: Ints, atom: int, radius: int) -> Ball:
    """A breadth-first search of the infinite net."""
    bits = 8
    while 2**bits < 2 * radius**3:  # room for the densest zeolites
        bits += 1
    while True:
        ball = _search(steps, atom, radius, bits)
        if len(ball.vertices):
            return ball
        bits += 1


@kernel
def _search(steps: Ints, atom: int, radius: int, bits: int) -> Ball:
    """The ball comes back empty if it has more than 2^bits vertices."""
    vertices, neighbours = np.empty(2**bits, np.int64), np.empty((2**bits, 4), np.int64)
    starts = np.zeros(radius + 2, np.int64)
    keys, numbers = np.full(2 ** (bits + 1), _EMPTY), np.empty(2 ** (bits + 1), np.int32)
    last, count = unsigned(len(keys) - 1), 1
    vertices[0], keys[_hash(atom, bits)], numbers[_hash(atom, bits)] = atom, atom, 0
    for shell in range(radius + 1):
        starts[shell + 1], is_inside = count, shell < radius
        for here in range(unsigned(starts[shell]), unsigned(count)):
            if count + 5 > len(vertices):
                return Ball(vertices[:0], starts, neighbours)
            centre = vertices[here]
            for slot in range(4):
                # Whether a vertex is new can't be foreseen, so nothing here branches on it.
                vertex = centre + steps[unsigned(centre & ATOM), slot]
                place = _hash(vertex, bits)
                while min(unsigned(keys[place] ^ _EMPTY), unsigned(keys[place] ^ vertex)):
                    place = (place + unsigned(1)) & last
                is_new = int(keys[place] == _EMPTY)
                number = numbers[place] * (1 - is_new) + (count if is_inside else NONE) * is_new
                neighbours[here, slot] = number if vertex != centre else NONE
                if is_inside:
                    keys[place], numbers[place], vertices[unsigned(count)] = vertex, number, vertex
                    count += is_new
    return Ball(vertices[:count], starts, neighbours[:count])


@kernel
def _hash(vertex: int, bits: int) -> int:
    """Fibonacci hashing, to bits + 1 bits."""
    return (unsigned(vertex) * unsigned(0x9E3779B97F4A7C15)) >> unsigned(63 - bits)
