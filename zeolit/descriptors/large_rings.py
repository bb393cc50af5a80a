"""Vertex symbols and channel rings, which may need a search far past the counted ring sizes."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from zeolit.arrays import Ints
from zeolit.descriptors.net import ATOM, ball_around, cell_parity
from zeolit.descriptors.rings import ANGLE, find_rings, smallest_rings
from zeolit.descriptors.topology import LARGEST_COUNTED_RING, Topology

SEARCHED_SIZES = (LARGEST_COUNTED_RING, 16, 20, 24, 30)
SMALLEST_CHANNEL_RING = 8
# The elimination fills in, so its time grows faster than the square of the cell's size.
MAX_T_ATOMS_FOR_CHANNELS = 2000

Basis = dict[int, frozenset[int]]


def vertex_symbol(topology: Topology, site: int) -> str:
    """The smallest ring at each angle, as in `4·6_2·4·8·6·*`, with opposite angles side by side."""
    atom = topology.sites[site]
    bridges = np.flatnonzero(topology.net.steps[atom])
    angles = sorted(ANGLE[a, b] for a, b in combinations(bridges, 2))
    smallest = topology.smallest[site]
    for largest in SEARCHED_SIZES[1:]:
        if not smallest[angles, 0].all():
            smallest = smallest_rings(_rings_at(topology, atom, largest))
    parts = [(size or np.inf, count) for size, count in smallest[angles].tolist()]
    if len(parts) == 6:
        pairs = sorted(sorted(parts[start : start + 2]) for start in (0, 2, 4))
        parts = [part for pair in pairs for part in pair]
    else:
        parts.sort()
    return "·".join(f"{size}_{n}" if n > 1 else str(size) if n else "*" for size, n in parts)


def channel_rings(topology: Topology) -> list[int] | None:
    """The sizes, from 8 up, of the rings that are no sum of smaller ones; largest first.

    A ring that is such a sum has a wall of small rings across it. Any other is a window. Sums are
    taken in a 2 × 2 × 2 supercell: in one cell, the only channel would be the rim of a whole sheet.
    None for a cell that is past the limit.
    """
    steps = topology.net.steps
    if len(steps) > MAX_T_ATOMS_FOR_CHANNELS:
        return None
    far = (np.arange(len(steps))[:, None] + steps) & ATOM
    reverse = (4 * far + (steps[far] == -steps[:, :, None]).argmax(axis=2)).ravel()
    # All cycles of the supercell's graph, but for the three that lead out of it.
    closed_cycles = 8 * (np.count_nonzero(steps) // 2 - len(steps)) + 1 - 3
    basis: Basis = {}
    sizes = set()
    for ring in _smallest_first(topology):
        if _remainder(basis, _edges(steps, reverse, ring)):
            sizes.add(len(ring))
            for edges in _copies(topology, reverse, ring):
                if rest := _remainder(basis, edges):
                    basis[max(rest)] = rest
            if len(basis) >= closed_cycles:
                break
    return sorted((size for size in sizes if size >= SMALLEST_CHANNEL_RING), reverse=True)


def _rings_at(topology: Topology, atom: int, largest: int) -> Ints:
    return find_rings(ball_around(topology.net.steps, atom, largest // 2), largest)


def _smallest_first(topology: Topology) -> Iterator[Ints]:
    """The darts of each ring through each site."""
    for done, largest in pairwise((0, *SEARCHED_SIZES)):
        rings = np.vstack([_rings_at(topology, atom, largest) for atom in topology.sites])
        for size in range(done + 1, largest + 1):
            yield from rings[rings[:, 0] == size, 2 : size + 2]


def _edges(steps: Ints, reverse: Ints, ring: Ints) -> frozenset[int]:
    """An edge of the supercell is 8 times the lower of its darts, plus the cell that it leaves."""
    ends = ring[0] // 4 + np.cumsum(steps.ravel()[ring])
    is_forward = ring < reverse[ring]
    cells = cell_parity(ends - is_forward * steps.ravel()[ring])
    edges: set[int] = set()
    for edge in (8 * np.minimum(ring, reverse[ring]) + cells).tolist():
        edges ^= {edge}
    return frozenset(edges)


def _copies(topology: Topology, reverse: Ints, ring: Ints) -> set[frozenset[int]]:
    """The ring's images under the symmetries, in each of the eight cells."""
    found, queue = set(), [ring]
    for darts in queue:
        if (edges := _edges(topology.net.steps, reverse, darts)) not in found:
            found |= {frozenset(edge ^ cell for edge in edges) for cell in range(8)}
            queue += list(topology.symmetries[:, darts])
    return found


def _remainder(basis: Basis, edges: frozenset[int]) -> frozenset[int]:
    """Gaussian elimination modulo 2. Nothing is left of a sum of the basis's cycles."""
    while edges and (pivot := max(edges)) in basis:
        edges ^= basis[pivot]
    return edges
