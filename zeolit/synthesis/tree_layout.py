"""The minimum spanning tree of some distances, laid out with room for a name at each node."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats

if TYPE_CHECKING:
    pass

ROOM = 0.042
"""What a framework's name needs, in a layout that reaches from -1 to 1."""


def laid_out(distances: Floats) -> tuple[Floats, dict[int, int]]:
    """Each node's place, and the parent of each but the root."""
    return _laid_out(distances.astype(float).tobytes(), len(distances))


@lru_cache(maxsize=2)
def _laid_out(distances: bytes, size: int) -> tuple[Floats, dict[int, int]]:
    import networkx

    matrix = np.frombuffer(distances).reshape(size, size)
    graph = networkx.minimum_spanning_tree(networkx.from_numpy_array(matrix + 1e-12))
    root = networkx.center(graph)[0]
    start = _fanned_out(dict(networkx.bfs_successors(graph, root)), root)
    rough = networkx.kamada_kawai_layout(graph, pos=start, weight=None)
    layout = _spread(np.array([rough[node] for node in range(size)]))
    return layout, dict(networkx.bfs_predecessors(graph, root))


def _fanned_out(children: dict[int, list[int]], root: int) -> dict[int, Floats]:
    """A start for the layout in which no edges cross: each branch gets its own wedge."""
    order = [root]
    for node in order:
        order += children.get(node, [])
    leaves: dict[int, int] = {}
    for node in reversed(order):
        leaves[node] = sum(leaves[child] for child in children.get(node, [])) or 1
    places, first_leaf = {root: np.zeros(2)}, {root: 0}
    for node in order:
        taken = first_leaf[node]
        for child in children.get(node, []):
            angle = 2 * np.pi * (taken + leaves[child] / 2) / leaves[root]
            places[child] = places[node] + np.array([np.cos(angle), np.sin(angle)])
            first_leaf[child], taken = taken, taken + leaves[child]
    return places


def _spread(places: Floats) -> Floats:
    """Push apart the nodes whose names would overlap."""
    for _ in range(50):
        gaps = places[:, None] - places
        lengths = np.linalg.norm(gaps, axis=2, keepdims=True) + 1e-12
        places = places + (gaps / lengths * (ROOM - lengths).clip(0)).sum(axis=1) / 3
    return places
