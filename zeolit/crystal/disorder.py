"""Making one atom of each position: duplicates, mixed occupancy and split sites."""

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.crystal.elements import IS_ANION, T_REACH
from zeolit.crystal.grid import Pairs
from zeolit.crystal.structure import Crystal
from zeolit.jit import kernel

SAME_POSITION_ANGSTROM = 0.1
SPLIT_T_ANGSTROM, SPLIT_ANION_ANGSTROM = 1.9, 1.45
"""Partly occupied sites closer than this are taken for one split atom."""
FULL_OCCUPANCY = 0.9


def shared_positions(crystal: Crystal, pairs: Pairs) -> Mask:
    """Pairs that are one site listed twice, or elements that can take turns on one site."""
    first, second = crystal.numbers[pairs.first], crystal.numbers[pairs.second]
    same = (first == second) | _same_role(first, second) | alternatives(crystal, pairs)
    return np.asarray(same & (pairs.distance < SAME_POSITION_ANGSTROM))


def split_sites(crystal: Crystal, pairs: Pairs, in_tetrahedron: Mask) -> Mask:
    """Pairs that are alternative positions of one T atom or one of its anions."""
    limit = np.where(IS_ANION[crystal.numbers[pairs.first]], SPLIT_ANION_ANGSTROM, SPLIT_T_ANGSTROM)
    return np.asarray(
        (pairs.distance < limit)
        & alternatives(crystal, pairs)
        & _same_role(crystal.numbers[pairs.first], crystal.numbers[pairs.second])
        & in_tetrahedron[pairs.first]
        & in_tetrahedron[pairs.second]
    )


def alternatives(crystal: Crystal, pairs: Pairs) -> Mask:
    """Pairs whose occupancies allow that the two are never there together."""
    return np.asarray(crystal.occupancy[pairs.first] + crystal.occupancy[pairs.second] <= 1.1)


def _same_role(first: Ints, second: Ints) -> Mask:
    both_t = (T_REACH[first] > 0) & (T_REACH[second] > 0)
    return np.asarray(both_t | (IS_ANION[first] & IS_ANION[second]))


def merge(crystal: Crystal, pairs: Pairs, chosen: Mask) -> Crystal:
    """Replace each cluster of chosen pairs by its main atom, at the cluster's centre."""
    clusters, offsets = connect(
        len(crystal), pairs.first[chosen], pairs.second[chosen], pairs.offset[chosen]
    )
    roots, clusters = np.unique(clusters, return_inverse=True)
    total = np.bincount(clusters, crystal.occupancy)
    shift = np.zeros((len(roots), 3))
    np.add.at(shift, clusters, offsets * crystal.occupancy[:, None])
    by_occupancy = np.lexsort((crystal.orbits, -crystal.occupancy, clusters))
    main = by_occupancy[np.searchsorted(clusters[by_occupancy], np.arange(len(roots)))]
    return Crystal(
        crystal.cell,
        crystal.fractional[roots] + shift / total[:, None],
        crystal.numbers[main],
        np.minimum(total, 1.0),
        crystal.orbits[main],
    )


@kernel
def connect(count: int, first: Ints, second: Ints, steps: Floats) -> tuple[Ints, Floats]:
    """The connected parts of a periodic graph, by union–find.

    Returns the root of each node's part, and the fractional vector from that root to the node
    along a spanning tree.
    """
    parent, offset = np.empty(count, np.int64), np.zeros((count, 3))
    for node in range(count):
        parent[node] = node
    for edge in range(len(first)):
        a, b = _root(parent, offset, first[edge]), _root(parent, offset, second[edge])
        if a != b:
            sign = 1.0 if a < b else -1.0
            for axis in range(3):
                way = offset[first[edge], axis] + steps[edge, axis] - offset[second[edge], axis]
                offset[max(a, b), axis] = sign * way
            parent[max(a, b)] = min(a, b)
    for node in range(count):
        _root(parent, offset, node)
    return parent, offset


@kernel
def _root(parent: Ints, offset: Floats, node: int) -> int:
    """Find a node's root, and hang every node on the way directly from it."""
    root, x, y, z = node, 0.0, 0.0, 0.0
    while parent[root] != root:
        x, y, z = x + offset[root, 0], y + offset[root, 1], z + offset[root, 2]
        root = parent[root]
    while node != root:
        rest = x - offset[node, 0], y - offset[node, 1], z - offset[node, 2]
        offset[node, 0], offset[node, 1], offset[node, 2] = x, y, z
        above = parent[node]
        parent[node] = root
        node, (x, y, z) = above, rest
    return root
