"""The topology of a framework: its distinct T sites, and a key that names the net."""

import hashlib
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.crystal.structure import Framework
from zeolit.descriptors.equivalence import find_symmetry
from zeolit.descriptors.net import ATOM, Ball, Net, ball_around, net_of
from zeolit.descriptors.placement import barycentric
from zeolit.descriptors.rings import find_rings, king_rings, smallest_rings
from zeolit.descriptors.units import atoms_in_units
from zeolit.jit import kernel

SHELLS = 12
LARGEST_COUNTED_RING = 12
RING_SIZES = np.arange(3, LARGEST_COUNTED_RING + 1)


@dataclass(frozen=True, eq=False)
class Topology:
    """A net, analysed once for each set of T atoms that were found to be equivalent."""

    net: Net
    drawing: Net
    """The net in its barycentric placement."""
    leader: Ints
    """The atom that stands for each T atom."""
    symmetries: Ints
    sites: Ints
    """The atoms that stand for others. The arrays below have a row for each."""
    multiplicity: Ints
    coordination_sequence: Ints
    ring_counts: Ints
    """The rings of each size through the site, by the shortest-path criterion."""
    smallest: Ints
    """The size and number of the smallest rings at each of the six angles; 0 if none is counted."""
    king: Ints
    """The same for the shortest cycles."""
    is_bipartite: bool
    """Whether all rings are even, so that Al and P can alternate."""

    @classmethod
    def of(cls, framework: Framework) -> "Topology":
        """Nothing in the result depends on the cell, the composition or the order of the atoms."""
        net = net_of(framework)
        drawing = barycentric(net)
        leader, symmetries = find_symmetry(drawing)
        counts = np.bincount(leader)
        sites = np.flatnonzero(counts)
        return cls(
            net, drawing, leader, symmetries, sites, counts[sites], *_analyse(net.steps, sites)
        )

    @cached_property
    def weights(self) -> Floats:
        """Each site's share of the T atoms."""
        return self.multiplicity / len(self.leader)

    @property
    def ring_vectors(self) -> Ints:
        """For each site, its rings of each of `RING_SIZES`, by the shortest-path criterion."""
        return self.ring_counts[:, RING_SIZES]

    @property
    def king_vectors(self) -> Ints:
        """The same by King's criterion."""
        return np.asarray(((self.king[:, :, :1] == RING_SIZES) * self.king[:, :, 1:]).sum(axis=1))

    @cached_property
    def in_units(self) -> Mask:
        """For each building unit, the sites that are part of one."""
        return atoms_in_units(self.drawing, self.leader)[:, self.sites]

    @cached_property
    def colours(self) -> Ints:
        """A hash of each site's surroundings, equal for sites that topology can't tell apart.

        It starts from the coordination sequence and the rings. Each site then takes in its
        neighbours' hashes until no more sites come apart, which separates long stacking sequences.
        """
        counts = np.hstack((self.coordination_sequence, self.ring_counts))
        near = self.leader[(self.sites[:, None] + self.net.steps[self.sites]) & ATOM]
        return _refine(counts, self.smallest, np.searchsorted(self.sites, near))

    @cached_property
    def key(self) -> str:
        """The same for every structure with this net."""
        atoms: dict[int, int] = {}
        for colour, count in zip(self.colours.tolist(), self.multiplicity.tolist(), strict=True):
            atoms[colour] = atoms.get(colour, 0) + count
        common = math.gcd(*atoms.values())
        ratios = sorted((colour, count // common) for colour, count in atoms.items())
        return hashlib.sha256(repr(ratios).encode()).hexdigest()[:20]


@kernel
def _analyse(steps: Ints, sites: Ints) -> tuple[Ints, Ints, Ints, Ints, bool]:
    sequences = np.empty((len(sites), SHELLS), np.int64)
    counts = np.zeros((len(sites), LARGEST_COUNTED_RING + 1), np.int64)
    smallest, king = np.empty((2, len(sites), 6, 2), np.int64)
    is_bipartite = True
    for site in range(len(sites)):
        ball = ball_around(steps, sites[site], SHELLS)
        for shell in range(SHELLS):
            sequences[site, shell] = ball.starts[shell + 2] - ball.starts[shell + 1]
        rings = find_rings(ball, LARGEST_COUNTED_RING)
        for size in rings[:, 0]:
            counts[site, size] += 1
        least, shortest = smallest_rings(rings), king_rings(ball, LARGEST_COUNTED_RING)
        for angle in range(6):
            for part in range(2):
                smallest[site, angle, part] = least[angle, part]
                king[site, angle, part] = shortest[angle, part]
        is_bipartite = is_bipartite and not _has_odd_cycle(ball)
    return sequences, counts, smallest, king, is_bipartite


@kernel
def _has_odd_cycle(ball: Ball) -> bool:
    """Such a cycle has a bond within a shell."""
    for shell in range(len(ball.starts) - 1):
        for vertex in range(ball.starts[shell], ball.starts[shell + 1]):
            for near in ball.neighbours[vertex]:
                if vertex < near < ball.starts[shell + 1]:
                    return True
    return False


@kernel
def _refine(counts: Ints, smallest: Ints, near: Ints) -> Ints:
    """Sums of hashes don't depend on order. They are kept to 60 bits, so that none overflows."""
    colours = np.zeros(len(counts), np.int64)
    for site in range(len(counts)):
        for pair in range(3):
            first, second = smallest[site, 2 * pair], smallest[site, 2 * pair + 1]
            colours[site] += _mix(_mix(first[0] + 64 * first[1]) + _mix(second[0] + 64 * second[1]))
        for count in counts[site]:
            colours[site] = _mix(colours[site] + count)
    kinds = 0
    while kinds < len(set(colours)):
        kinds, before = len(set(colours)), colours.copy()
        for site in range(len(counts)):
            total = _mix(before[site])
            for other in near[site]:
                total += before[other]
            colours[site] = _mix(total)
    return colours


@kernel
def _mix(value: int) -> int:
    """The finaliser of SplitMix64."""
    bits = np.uint64(value) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(4)))
