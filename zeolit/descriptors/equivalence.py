"""Which T atoms of a net are equivalent, so that each kind is analysed once.

A file often gives no symmetry, so it is found here. The barycentric drawing only proposes a
mapping, and each is checked bond by bond. A symmetry that is missed costs time, but never changes
a result.
"""

from itertools import permutations

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.descriptors.net import ATOM, NONE, Net
from zeolit.jit import kernel

_SAME_ANGSTROM = 1e-3
_ORDERS = np.array(list(permutations(range(4))))
# A large cell with one defect has many mappings that fail late.
_STEPS_PER_ATOM = 200


@kernel
def find_symmetry(net: Net) -> tuple[Ints, Ints]:
    """The lowest atom equivalent to each, and symmetries that between them show it.

    A symmetry is a permutation of darts. Dart 4a + s is bridge s of atom a, pointing away from it.
    """
    atoms = len(net.steps)
    leader, found = np.arange(atoms), np.empty((0, 4 * atoms), np.int64)
    image, queue = np.full(4 * atoms, NONE), np.empty(atoms, np.int64)
    shape = _shapes(net)
    order, budget = np.argsort(shape, kind="mergesort"), _STEPS_PER_ATOM * atoms
    for place in range(1, atoms):
        a, b = order[place - 1], order[place]
        if _top(leader, a) == _top(leader, b) or shape[b] - shape[a] > _SAME_ANGSTROM:
            continue
        for slots in _ORDERS:
            if budget < 0 or not _congruent(net.vectors[a], net.vectors[b], slots):
                continue
            rotation = _rotation(net.vectors[a], net.vectors[b], slots)
            reached, is_whole = _follow(net, a, b, rotation, image, queue)
            budget -= reached
            if is_whole:
                for atom in range(atoms):
                    first, second = _top(leader, atom), _top(leader, image[4 * atom] // 4)
                    leader[max(first, second)] = min(first, second)
                found = np.append(found, image).reshape(-1, 4 * atoms)
            for atom in queue[:reached]:
                image[4 * atom] = NONE
            if is_whole:
                break
    for atom in range(atoms):
        leader[atom] = leader[leader[atom]]
    return leader, found


@kernel
def _top(leader: Ints, atom: int) -> int:
    while leader[atom] != atom:
        leader[atom] = leader[leader[atom]]
        atom = leader[atom]
    return atom


@kernel
def _dot(vectors: Floats, first: int, second: int) -> float:
    a, b = vectors[first], vectors[second]
    return float(a[0] * b[0] + a[1] * b[1] + a[2] * b[2])


@kernel
def _shapes(net: Net) -> Floats:
    """A number for each atom that equivalent atoms share, and others seldom do."""
    own = np.zeros(len(net.steps))
    for atom in range(len(own)):
        for first in range(4):
            for second in range(first + 1):
                own[atom] += _dot(net.vectors[atom], first, second) ** 2
    shape = own.copy()
    for atom in range(len(own)):
        for step in net.steps[atom]:
            shape[atom] += 0.37 * own[(atom + step) & ATOM]
    return shape


@kernel
def _congruent(first: Floats, second: Floats, slots: Ints) -> bool:
    for i in range(4):
        for j in range(i + 1):
            if abs(_dot(first, i, j) - _dot(second, slots[i], slots[j])) > _SAME_ANGSTROM:
                return False
    return True


@kernel
def _rotation(first: Floats, second: Floats, slots: Ints) -> Floats:
    """The linear map that takes the least flat triple of the first bonds to their matches."""
    rotation, largest = np.zeros((3, 3)), 1.0
    for i in range(4):
        j, k, volume = (i + 1) % 4, (i + 2) % 4, 0.0
        for axis in range(3):
            volume += first[i, axis] * _cross(first, j, k, axis)
        if abs(volume) > largest:
            largest = abs(volume)
            for row in range(3):
                for column in range(3):
                    rotation[row, column] = (
                        second[slots[i], row] * _cross(first, j, k, column)
                        + second[slots[j], row] * _cross(first, k, i, column)
                        + second[slots[k], row] * _cross(first, i, j, column)
                    ) / volume
    return rotation


@kernel
def _cross(vectors: Floats, a: int, b: int, axis: int) -> float:
    y, z = (axis + 1) % 3, (axis + 2) % 3
    return float(vectors[a, y] * vectors[b, z] - vectors[a, z] * vectors[b, y])


@kernel
def _follow(
    net: Net, start: int, target: int, rotation: Floats, image: Ints, queue: Ints
) -> tuple[int, bool]:
    """Spread a mapping along the bonds. Returns the atoms reached, and whether it is a symmetry."""
    queue[0], image[4 * start], reached = start, 4 * target, 1
    for done in range(len(queue)):
        if done == reached:
            return reached, False  # Another net interpenetrates this one.
        atom = queue[done]
        twin, taken = image[4 * atom] // 4, 0
        for slot in range(4):
            match = _matching_slot(net.vectors[atom, slot], rotation, net.vectors[twin], taken)
            if match == NONE:
                return reached, False
            image[4 * atom + slot], taken = 4 * twin + match, taken | 1 << match
            near = (atom + net.steps[atom, slot]) & ATOM
            far = (twin + net.steps[twin, match]) & ATOM
            if image[4 * near] == NONE:
                queue[reached], image[4 * near] = near, 4 * far
                reached += 1
            elif image[4 * near] // 4 != far:
                return reached, False
    return reached, True


@kernel
def _matching_slot(vector: Floats, rotation: Floats, candidates: Floats, taken: int) -> int:
    x = rotation[0, 0] * vector[0] + rotation[0, 1] * vector[1] + rotation[0, 2] * vector[2]
    y = rotation[1, 0] * vector[0] + rotation[1, 1] * vector[1] + rotation[1, 2] * vector[2]
    z = rotation[2, 0] * vector[0] + rotation[2, 1] * vector[1] + rotation[2, 2] * vector[2]
    for slot in range(4):
        other = candidates[slot]
        gap = (x - other[0]) ** 2 + (y - other[1]) ** 2 + (z - other[2]) ** 2
        if gap < _SAME_ANGSTROM**2 and not taken >> slot & 1:
            return slot
    return NONE
