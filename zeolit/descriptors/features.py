"""The numbers that the default model sees: topology, angles and AMD, all computed from the atoms.

Lengths are scaled to the T–O bond of silica, so that a phosphate's cell says no more than the
same framework's silica cell would.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.structure import Framework
from zeolit.descriptors.topology import LARGEST_COUNTED_RING, Topology
from zeolit.descriptors.units import unit_names
from zeolit.jit import kernel

_RINGS = np.arange(3, LARGEST_COUNTED_RING + 1)
_KING_RINGS = np.arange(6, 11)
_SHELLS = np.array([2, 3, 4, 5, 6, 7, 8, 10, 12])
_SPREAD_SHELLS = np.array([2, 3, 4, 6, 10])
_EXTREME_SHELLS = np.array([2, 3, 5])
# A T atom's kind is how many of its six angles have a smallest ring of some size.
_KINDS = np.array([(4, n) for n in range(4)] + [(size, n) for size in (5, 6) for n in range(1, 6)])
_T_ANGLES = np.arange(80, 150, 10)
_NEIGHBOURS = np.array([6, 8, 10, 12, 14, 17, 20, 24, 28, 33, 39, 46, 56, 71, 86, 100])


class Feature(NamedTuple):
    """One column of the feature matrix."""

    name: str
    group: str
    """Features that say much the same are explained together."""
    words: str = ""
    """A sentence to format with its value, and others' by name. One of each group has it."""


@cache
def feature_list() -> tuple[Feature, ...]:
    """The features, in the order of `feature_vector`."""
    rings = {n: f"{n}-rings" for n in _RINGS.tolist()}
    ring_words = "{{on_ring_{n}:.0%}} of T atoms are on {n}-rings ({{:.2f}} rings an atom)"
    near, far = "the first shells", "the outer shells"
    shells = {n: near if n < 6 else far for n in range(13)}
    shell_words = {
        3: "a T atom has {:.1f} others three bonds away",
        10: "a T atom has {:.0f} others ten bonds away",
    }
    packing = {n: "close packing" if n < 30 else "wider packing" for n in _NEIGHBOURS.tolist()}
    packing_words = {
        14: "an atom's 14th neighbour is {:.2f} Å away",
        100: "an atom's 100th neighbour is {:.2f} Å away",
    }
    rows = [
        *((f"shell_{n}", shells[n], shell_words.get(n, "")) for n in _SHELLS.tolist()),
        *((f"rings_{n}", x, ring_words.format(n=n)) for n, x in rings.items()),
        *((f"on_ring_{n}", group) for n, group in rings.items()),
        *((f"smallest_ring_{n}", group) for n, group in rings.items()),
        ("no_counted_ring", "larger rings", "{:.0%} of T–T–T angles have no ring of 12 or fewer"),
        *((f"king_ring_{n}", rings[n]) for n in _KING_RINGS.tolist()),
        *((f"angles_on_{size}_rings_{n}", rings[size]) for size, n in _KINDS.tolist()),
        ("interrupted", "interruptions", "{:.0%} of T atoms have fewer than four bridges"),
        *((code, code, f"{{:.0%}} of T atoms are in {x}") for code, x in unit_names().items()),
        *((f"shell_{n}_spread", "variety of sites") for n in _SPREAD_SHELLS.tolist()),
        *((f"shell_{n}_{end}", near) for end in ("low", "high") for n in _EXTREME_SHELLS),
        ("bipartite", "bipartite", "{}"),
        ("sites", "variety of sites", "there are in effect {:.1f} kinds of T site"),
        ("density", "density", "there are {:.1f} T atoms in 1000 Å³"),
        ("tot_mean", "T–O–T angles", "the mean T–O–T angle is {:.0f}°"),
        *((f"tot_{x}", "T–O–T angles") for x in ("spread", "low", "high", "narrow", "wide")),
        ("ttt_mean", "T–T–T angles"),
        ("ttt_spread", "T–T–T angles", "T–T–T angles spread by ±{:.0f}°"),
        *((f"ttt_near_{angle}", "T–T–T angles") for angle in _T_ANGLES),
        *((f"amd_{n}", group, packing_words.get(n, "")) for n, group in packing.items()),
    ]
    return tuple(Feature(*row) for row in rows)


def in_words(feature: Feature, values: Mapping[str, float]) -> str:
    """What a feature means in a structure with these values, as a chemist would say it."""
    value = values[feature.name]
    if feature.name.startswith("rings_") and value == 0:
        return f"there are no {feature.group}"
    if feature.name != "bipartite":
        return feature.words.format(value, **values)
    if value > 0.5:
        return "all rings are even, so Al and P can alternate"
    return "there are odd rings, so Al and P can't alternate"


def feature_vector(framework: Framework, topology: Topology, amd: Floats) -> Floats:
    """The features of a framework, given its topology and its AMD to 100 neighbours."""
    sequences = topology.coordination_sequence
    bridges = np.count_nonzero(topology.net.steps[topology.sites], axis=1)
    by_site = _site_features(
        sequences, topology.ring_counts, topology.smallest, topology.king, bridges
    )
    weights = topology.weights
    spread = sequences[:, _SPREAD_SHELLS - 1]
    scale = framework.size_against_silica
    return np.concatenate(
        (
            weights @ by_site,
            topology.in_units @ weights,
            np.sqrt(weights @ (spread - weights @ spread) ** 2),
            _deciles(sequences[:, _EXTREME_SHELLS - 1], topology.multiplicity).ravel(),
            (topology.is_bipartite, _variety(sequences, weights), framework.density * scale**3),
            _angle_features(topology.net.angles, topology.net.vectors),
            amd[_NEIGHBOURS - 1] / scale,
        )
    ).round(9)


@kernel
def _deciles(values: Ints, multiplicity: Ints) -> Ints:
    """Each column's lowest and highest tenth. Unlike its extremes, they ignore a rare defect."""
    ends, total = np.empty((2, values.shape[1]), np.int64), multiplicity.sum()
    for column in range(values.shape[1]):
        order, passed = np.argsort(values[:, column]), 0
        for site in order:
            if 10 * passed <= total:
                ends[0, column] = values[site, column]
            if 10 * passed < 9 * total:
                ends[1, column] = values[site, column]
            passed += multiplicity[site]
    return ends


def _variety(sequences: Ints, weights: Floats) -> float:
    """The effective number of different surroundings within six bonds: 1 / Σ share²."""
    shares: dict[bytes, float] = defaultdict(float)
    for sequence, weight in zip(sequences[:, :6], weights.tolist(), strict=True):
        shares[sequence.tobytes()] += weight
    return 1 / sum(share**2 for share in shares.values())


@kernel
def _site_features(
    sequences: Ints, counts: Ints, smallest: Ints, king: Ints, bridges: Ints
) -> Floats:
    values = []
    for site in range(len(bridges)):
        at_angles = np.zeros((2, LARGEST_COUNTED_RING + 1))
        for angle in range(6):
            at_angles[0, smallest[site, angle, 0]] += 1
            at_angles[1, king[site, angle, 0]] += 1
        for shell in _SHELLS:
            values.append(float(sequences[site, shell - 1]))
        for size in _RINGS:
            values.append(counts[site, size] / size)
        for size in _RINGS:
            values.append(1.0 * (counts[site, size] > 0))
        for size in _RINGS:
            values.append(at_angles[0, size] / 6)
        values.append((at_angles[0, 0] - 6 + bridges[site] * (bridges[site] - 1) / 2) / 6)
        for size in _KING_RINGS:
            values.append(at_angles[1, size] / 6)
        for size, number in _KINDS:
            values.append(1.0 * (min(at_angles[0, size], 3 if size == 4 else 5) == number))
        values.append(1.0 * (bridges[site] < 4))
    return np.array(values).reshape(len(bridges), -1)


@kernel
def _angle_features(bridge_angles: Floats, vectors: Floats) -> Floats:
    tot, ttt = [], []
    for atom in range(len(vectors)):
        for first in range(4):
            if math.isnan(bridge_angles[atom, first]):
                break
            tot.append(bridge_angles[atom, first])
            for second in range(first):
                ab = aa = bb = 0.0
                for axis in range(3):
                    a, b = vectors[atom, first, axis], vectors[atom, second, axis]
                    ab, aa, bb = ab + a * b, aa + a * a, bb + b * b
                ttt.append(math.degrees(math.acos(max(-1.0, min(1.0, ab / math.sqrt(aa * bb))))))
    at_o, at_t = np.array(tot), np.array(ttt)
    tot.sort()
    values = [at_o.mean(), at_o.std(), tot[len(tot) // 20], tot[-1 - len(tot) // 20]]
    values += [_share_near(at_o, 125.0, 20.0), _share_near(at_o, 180.0, 25.0)]
    values += [at_t.mean(), at_t.std()]
    for centre in _T_ANGLES:
        values.append(_share_near(at_t, float(centre), 20.0))
    return np.array(values)


@kernel
def _share_near(angles: Floats, centre: float, reach: float) -> float:
    """A soft count, so that a small change of geometry makes a small change of the feature."""
    total = 0.0
    for angle in angles:
        total += max(0.0, 1 - ((angle - centre) / reach) ** 2) ** 2
    return total / len(angles)
