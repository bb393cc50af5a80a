"""Telling an interrupted framework from what is left of a damaged file.

A lost line or a mistyped coordinate leaves loose ends, just as a real interruption does. The
difference is that in a damaged structure the loose ends face each other.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations

import numpy as np

from zeolit.arrays import Ints, Mask
from zeolit.crystal.elements import IS_ANION, IS_NEVER_A_GUEST
from zeolit.crystal.grid import close_pairs
from zeolit.crystal.structure import Crystal
from zeolit.errors import StructureError

NameAtom = Callable[[Crystal, int], str]


def refuse_damage(crystal: Crystal, degrees: Ints, name_atom: NameAtom) -> None:
    """Raise if atoms are missing or misplaced. `degrees` counts each atom's framework bonds."""
    is_anion = IS_ANION[crystal.numbers]
    open_t, terminal = ~is_anion & (degrees > 0) & (degrees < 4), is_anion & (degrees == 1)
    if not (open_t | terminal).any():
        return
    full = crystal.occupancy > 0.7
    stray = IS_NEVER_A_GUEST[crystal.numbers] & full & (degrees == 0)
    if (atom := _broken_bridge(crystal, open_t, terminal)) is not None:
        fault = f"{name_atom(crystal, atom)} has only {degrees[atom]} of its 4 anions"
    elif stray.any():
        fault = f"{name_atom(crystal, int(stray.argmax()))} is not joined to it"
    elif (
        atom := _empty_tetrahedron(crystal, is_anion & full & (degrees < 2), terminal)
    ) is not None:
        fault = f"{name_atom(crystal, atom)} is a corner of a tetrahedron with no T atom and no H"
    else:
        return
    raise StructureError(
        f"the framework is incomplete: {fault}. The file may be cut short, or a coordinate or "
        "the symmetry may be wrong"
    )


def refuse_short_of_formula(crystal: Crystal, formula: str) -> None:
    """Raise if a formula that counts the cell's O atoms exactly has more Si than the cell."""
    stated = dict(re.findall(r"\b(O|Si)(\d+)(?![\d.])", formula))
    oxygen, silicon = (int((crystal.numbers == number).sum()) for number in (8, 14))
    ordered = crystal.occupancy.min() == 1
    if ordered and int(stated.get("O", 0)) == oxygen and int(stated.get("Si", 0)) > silicon:
        raise StructureError(
            f"the file may be cut short: it has {silicon} of the {stated['Si']} Si atoms in its "
            "formula"
        )


def _broken_bridge(crystal: Crystal, open_t: Mask, terminal: Mask) -> int | None:
    """A T atom that lacks an anion, within bridging reach of another loose end."""
    if not open_t.any():
        return None
    loose = np.flatnonzero(open_t | terminal)
    pairs = close_pairs(crystal.cell, crystal.fractional[loose], 3.4)
    first, second = loose[pairs.first], loose[pairs.second]
    stretched = (open_t[first] != open_t[second]) & (pairs.distance > 2.0) & (pairs.distance < 3.0)
    broken = stretched | (open_t[first] & open_t[second])
    return int(np.where(open_t[first], first, second)[broken][0]) if broken.any() else None


def _empty_tetrahedron(crystal: Crystal, loose_anions: Mask, terminal: Mask) -> int | None:
    """A terminal anion in a tetrahedron as regular as if its T atom were still there.

    The four silanols around a real vacancy, as in SVR, are distorted or come with their H.
    """
    atoms = np.flatnonzero(loose_anions | (crystal.numbers == 1))
    if len(atoms) == 0:
        return None
    pairs = close_pairs(crystal.cell, crystal.fractional[atoms], 2.95)
    first, second = atoms[np.r_[pairs.first, pairs.second]], atoms[np.r_[pairs.second, pairs.first]]
    distance, vectors = (
        np.tile(pairs.distance, 2),
        np.r_[pairs.offset, -pairs.offset] @ crystal.cell,
    )
    bare = loose_anions.copy()
    bare[first[(crystal.numbers[second] == 1) & (distance < 1.2)]] = False
    edges = terminal[first] & bare[first] & bare[second] & (distance > 2.35)
    around: dict[int, list[int]] = defaultdict(list)
    for edge in np.flatnonzero(edges).tolist():
        around[int(first[edge])].append(edge)
    for atom, own_edges in around.items():
        for corners in map(list, combinations(own_edges[:12], 3)):
            a, b, c = vectors[corners]
            spread = np.ptp(np.linalg.norm([a, b, c, a - b, b - c, c - a], axis=1))
            # A corner that belongs to no other T atom can't be a silanol, so more is allowed.
            if spread < (0.16 if terminal[second[corners]].all() else 0.3):
                return atom
    return None
