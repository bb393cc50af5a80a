"""The rings through the centre of a ball.

A ring, by the shortest-path criterion, is a cycle with no short cut between any two of its
vertices. King's criterion takes the shortest cycles at each angle, short cuts or not.
"""

import numpy as np
from numpy.typing import NDArray

from zeolit.arrays import Ints
from zeolit.descriptors.net import ATOM, NONE, Ball
from zeolit.jit import kernel, unsigned

Bits = NDArray[np.uint64]

ANGLE = np.array([[NONE, 0, 2, 4], [0, NONE, 5, 3], [2, 5, NONE, 1], [4, 3, 1, NONE]])
"""The angle between two bridges. Angles 0 and 1 are opposite, as are 2 and 3, and 4 and 5."""


@kernel
def find_rings(ball: Ball, largest: int) -> Ints:
    """A row for each ring: its size, its angle at the centre, and then its darts in order.

    A ring is two shortest paths from the centre that end on one bond, or on one vertex.
    """
    paths, within = _count_paths(ball, largest // 2), _reach(ball, largest // 2)
    found, ring = [0][:0], np.zeros(largest + 1, np.int64)
    neighbours, ways = ball.neighbours, np.zeros(len(paths), np.int64)
    for vertex in range(len(paths)):
        for slot in range(4):
            ways[vertex] |= (paths[vertex, slot] > 0) << slot
    for shell in range(1, largest // 2 + 1):
        low, high = ball.starts[shell], ball.starts[shell + 1]
        for end in range(low, high):
            for first in range(4):
                a = neighbours[end, first]
                if end < a < high and 2 * shell < largest and _are_apart(ways[end], ways[a]):
                    _close(ball, paths, within, end, a, 2 * shell + 1, ring, found)
                for second in range(first if NONE < a < low else 0):
                    b = neighbours[end, second]
                    if NONE < b < low and _are_apart(ways[a], ways[b]):
                        ring[shell] = end
                        _close(ball, paths, within, a, b, 2 * shell, ring, found)
    return np.array(found).reshape(-1, largest + 2)


@kernel
def _are_apart(first: int, second: int) -> bool:
    """Whether each of two vertices is reached along a bridge that the other isn't."""
    return first & ~second != 0 and second & ~first != 0


@kernel
def _count_paths(ball: Ball, radius: int) -> Ints:
    """The number of shortest paths to each vertex that start along each of the centre's bridges."""
    paths = np.zeros((ball.starts[radius + 1], 4), np.int64)
    for slot in range(4):
        if ball.neighbours[0, slot] != NONE:
            paths[ball.neighbours[0, slot], slot] = 1
    for shell in range(2, radius + 1):
        for vertex in range(ball.starts[shell], ball.starts[shell + 1]):
            for before in ball.neighbours[vertex]:
                if NONE < before < ball.starts[shell]:
                    for slot in range(4):
                        paths[vertex, slot] += paths[before, slot]
    return paths


@kernel
def _reach(ball: Ball, radius: int) -> Bits:
    """Bit a of [d, a // 64, b] says that vertex a is within d bonds of vertex b.

    Of two opposite vertices of a ring, one is in the inner half of the ball, so only those need a
    bit. A short cut between them can't leave the ball.
    """
    count, inner = ball.starts[radius + 1], ball.starts[(radius + 1) // 2 + 1]
    within = np.zeros((radius, (inner + 63) // 64, count), np.uint64)
    for vertex in range(inner):
        within[0, vertex // 64, vertex] = unsigned(1) << unsigned(vertex % 64)
    for distance in range(1, radius):
        for word in range(within.shape[1]):
            before, now = within[distance - 1, word], within[distance, word]
            for vertex in range(unsigned(count)):
                bits = before[vertex]
                for slot in range(4):
                    near = unsigned(ball.neighbours[vertex, slot])
                    bits |= before[near if near < unsigned(count) else vertex]
                now[vertex] = bits
    return within


@kernel
def _close(
    ball: Ball, paths: Ints, within: Bits, a: int, b: int, size: int, ring: Ints, found: list[int]
) -> None:
    """Add the rings made of a path to `a` and a path to `b`."""
    depth = (size - 1) // 2
    for first in range(4):
        # A bridge that leads to both ends would be the start of a short cut.
        for second in range(4 if paths[a, first] and not paths[b, first] else 0):
            if paths[a, second] or not paths[b, second]:
                continue
            for out in range(paths[a, first]):
                _trace(ball, paths, a, depth, first, out, ring, 0)
                for back in range(paths[b, second]):
                    _trace(ball, paths, b, depth, second, back, ring, size)
                    if _has_no_short_cut(within, ring, size):
                        _record(ball, ring, size, ANGLE[first, second], found)


@kernel
def _trace(
    ball: Ball, paths: Ints, vertex: int, depth: int, slot: int, rank: int, ring: Ints, home: int
) -> None:
    """Write the vertex's rank-th shortest path into the ring, with the centre at `home`."""
    ring[home] = 0
    for shell in range(depth, 0, -1):
        ring[abs(home - shell)] = vertex
        for before in ball.neighbours[vertex]:
            if NONE < before < ball.starts[shell]:
                if rank < paths[before, slot]:
                    vertex = before
                    break
                rank -= paths[before, slot]


@kernel
def _has_no_short_cut(within: Bits, ring: Ints, size: int) -> bool:
    half = size // 2
    for place in range(size):
        a, b = ring[place], ring[(place + half) % size]
        a, b = min(a, b), max(a, b)
        if within[half - 1, a // 64, b] >> unsigned(a % 64) & unsigned(1):
            return False
    return True


@kernel
def _record(ball: Ball, ring: Ints, size: int, angle: int, found: list[int]) -> None:
    found.append(size)
    found.append(angle)
    for place in range(len(ring) - 1):
        dart = NONE
        for slot in range(4 if place < size else 0):
            if ball.neighbours[ring[place], slot] == ring[place + 1]:
                dart = 4 * (ball.vertices[ring[place]] & ATOM) + slot
        found.append(dart)


@kernel
def smallest_rings(rings: Ints) -> Ints:
    """The size and the number of the smallest rings at each angle; 0 where there is none."""
    smallest = np.zeros((6, 2), np.int64)
    for row in range(len(rings)):
        size, angle = rings[row, 0], rings[row, 1]
        if smallest[angle, 0] == 0 or size < smallest[angle, 0]:
            smallest[angle, 0], smallest[angle, 1] = size, 0
        smallest[angle, 1] += size == smallest[angle, 0]
    return smallest


@kernel
def king_rings(ball: Ball, largest: int) -> Ints:
    """The size and the number of the shortest cycles at each angle; 0 where there is none."""
    shortest, count = np.zeros((6, 2), np.int64), ball.starts[largest // 2 + 1]
    queue, ways = np.empty(count, np.int64), np.empty(count, np.int64)
    for first in range(3):
        if ball.neighbours[0, first] == NONE:
            continue
        size = np.zeros(count, np.int64)  # of the cycle that a vertex would close
        start = ball.neighbours[0, first]
        queue[0], ways[start], size[start], size[0] = start, 1, 2, 1
        done, reached, missing = 0, 1, 3 - first
        while done < reached and size[queue[done]] <= largest and missing:
            here, done = queue[done], done + 1
            for second in range(first + 1, 4):
                if ball.neighbours[0, second] == here:
                    angle, missing = ANGLE[first, second], missing - 1
                    shortest[angle, 0], shortest[angle, 1] = size[here], ways[here]
            for near in ball.neighbours[here]:
                if NONE < near < count:
                    if size[near] == 0:
                        queue[reached], size[near], ways[near] = near, size[here] + 1, 0
                        reached += 1
                    if size[near] == size[here] + 1:
                        ways[near] += ways[here]
    return shortest
