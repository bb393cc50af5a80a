"""Finding composite building units and chains in a net, by subgraph matching."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.descriptors.net import ATOM, NONE, Net
from zeolit.jit import kernel, unsigned
from zeolit.resources import rule_file

# A torsion of exactly 90°, or a straight line, is neither cis nor trans.
_RIGHT_ANGLE = 1e-2


class Patterns(NamedTuple):
    """The atoms of all units, one unit after another."""

    starts: Ints
    source: Ints
    """The earlier atom of its unit that an atom is reached from."""
    bonds: Ints
    """A bit for each earlier atom that it is bonded to."""
    torsion: Ints
    """Of the three bonds that reach an atom: 1 for cis, -1 for trans, 0 for either."""


@cache
def unit_names() -> dict[str, str]:
    """Each unit's code, and its name in words."""
    return {code: unit["name"] for code, unit in rule_file("zeolite", "units").items()}


def atoms_in_units(net: Net, leader: Ints) -> Mask:
    """For each unit, which of the leading atoms are part of one."""
    return _match_all(net, leader, _patterns())


@cache
def _patterns() -> Patterns:
    starts, rows = [0], []
    for unit in rule_file("zeolite", "units").values():
        paths = [[int(atom) for atom in path.split("-")] for path in unit["bonds"].split()]
        bonds = [sorted(bond) for path in paths for bond in pairwise(path)]
        for atom in range(max(map(max, paths)) + 1):
            earlier = [a for a, b in bonds if b == atom]
            torsion = (atom in unit.get("cis", ())) - (atom in unit.get("trans", ()))
            rows.append((earlier[0] if atom else NONE, sum(1 << a for a in earlier), torsion))
        starts.append(len(rows))
    return Patterns(np.array(starts), *np.array(rows).T.copy())


@kernel
def _match_all(net: Net, leader: Ints, patterns: Patterns) -> Mask:
    """Every unit has a copy whose first atom is a leader, so no other start is needed."""
    inside = np.zeros((len(patterns.starts) - 1, len(leader)), np.bool_)
    for unit in range(len(inside)):
        own = slice(patterns.starts[unit], patterns.starts[unit + 1])
        _match(
            net,
            leader,
            patterns.source[own],
            patterns.bonds[own],
            patterns.torsion[own],
            inside[unit],
        )
    return inside


@kernel
def _match(net: Net, leader: Ints, source: Ints, bonds: Ints, torsion: Ints, inside: Mask) -> None:
    """Place one unit's atoms by backtracking. They must have its bonds, and no others."""
    steps, vertices, slots = net.steps, np.empty_like(source), np.empty(len(source) + 1, np.int64)
    for start in range(len(leader)):
        vertices[0], slots[1], atom = start, NONE, int(leader[start] == start)
        while atom:
            if atom == len(source):
                for index in range(atom):
                    inside[leader[vertices[index] & ATOM]] = True
                atom -= 1
            slots[atom] += 1
            if slots[atom] == 4:
                atom -= 1
                continue
            vertex = vertices[source[atom]] + steps[vertices[source[atom]] & ATOM, slots[atom]]
            own, found = unsigned(vertex & ATOM), 0
            a, b, c, d = steps[own, 0], steps[own, 1], steps[own, 2], steps[own, 3]
            for other in range(unsigned(atom)):
                gap = vertices[other] - vertex
                found |= ((gap == a) | (gap == b) | (gap == c) | (gap == d)) << other
                found |= -int(gap == 0)
            if found == bonds[atom] and (
                torsion[atom] == 0
                or torsion[atom] * _cis(net.vectors, source, vertices, slots, atom) > _RIGHT_ANGLE
            ):
                vertices[atom], slots[atom + 1] = vertex, NONE
                atom += 1


@kernel
def _cis(vectors: Floats, source: Ints, vertices: Ints, slots: Ints, atom: int) -> float:
    """Positive if the torsion of the last three bonds is under 90°: (a × b) · (b × c)."""
    middle = source[atom]
    first = source[middle]
    a = vectors[vertices[source[first]] & ATOM, slots[first]]
    b = vectors[vertices[first] & ATOM, slots[middle]]
    c = vectors[vertices[middle] & ATOM, slots[atom]]
    ab = bc = ac = bb = 0.0
    for axis in range(3):
        ab, bc = ab + a[axis] * b[axis], bc + b[axis] * c[axis]
        ac, bb = ac + a[axis] * c[axis], bb + b[axis] * b[axis]
    return ab * bc - ac * bb
