"""Separating the tetrahedral framework from cations, water and templates.

Elements alone can't do it: Li, Zn or Mg may be a T atom or a cation, an O may be water, and Al
in a phosphate often has a fifth and sixth ligand. So every plausible T–anion bond is listed,
surplus bonds are pruned, and the part that extends in three dimensions is kept.
"""

from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.crystal import disorder
from zeolit.crystal.damage import NameAtom, refuse_damage
from zeolit.crystal.elements import ANION_REACH, IS_ANION, IS_METAL, T_REACH
from zeolit.crystal.grid import Pairs, close_pairs
from zeolit.crystal.structure import Crystal, Framework
from zeolit.errors import StructureError

OVERLAP_ANGSTROM = 1.2
"""No framework atom is this close to another atom, hydrogen aside."""
ANY_OVERLAP_ANGSTROM = 0.5


class Bonds(NamedTuple):
    """T–anion bonds, with the fractional vector from the T atom to the anion."""

    t: Ints
    anion: Ints
    length: Floats
    offset: Floats

    def where(self, keep: Mask | Ints) -> "Bonds":
        return Bonds(*(column[keep] for column in self))  # type: ignore[arg-type]

    def degrees(self, atoms: int) -> Ints:
        """The number of bonds of each atom."""
        return np.bincount(self.t, minlength=atoms) + np.bincount(self.anion, minlength=atoms)


def keep_all_atoms(crystal: Crystal, name_atom: NameAtom) -> Crystal:
    """The whole structure, with one atom for each shared position."""
    crystal, pairs = _merge_shared(crystal, ANY_OVERLAP_ANGSTROM)
    full = crystal.occupancy >= disorder.FULL_OCCUPANCY
    _refuse_overlap(crystal, pairs, full[pairs.first] & full[pairs.second], name_atom)
    return crystal


def separate(crystal: Crystal, name_atom: NameAtom) -> Framework:
    """The framework of a crystal. Raises `StructureError` if it has none, or a broken one."""
    t_reach, is_anion = T_REACH[crystal.numbers], IS_ANION[crystal.numbers]
    if not t_reach.any():
        raise StructureError("no tetrahedral framework: there is no T atom such as Si, Al, P or Ge")
    if not is_anion.any():
        raise StructureError("no tetrahedral framework: there is no O to bridge the T atoms")
    cutoff = float(t_reach.max() + ANION_REACH[crystal.numbers].max())
    crystal, pairs = _merge_shared(crystal, cutoff)
    if pairs.distance.min(initial=9) < OVERLAP_ANGSTROM or crystal.occupancy.min() < 1:
        crystal, pairs = _resolve_close_pairs(crystal, pairs, cutoff, name_atom)

    bonds = _plausible_bonds(crystal, pairs)
    is_t, degrees = T_REACH[crystal.numbers] > 0, bonds.degrees(len(crystal))
    if not (is_plain := np.array_equal(degrees, np.where(is_t, 4, 2))):
        bonds = _tetrahedra(crystal, bonds)
    try:
        bonds = _three_dimensional(crystal, bonds)
    finally:
        # Damage is the better explanation, also of a net that fell apart into layers.
        if not is_plain:
            refuse_damage(crystal, bonds.degrees(len(crystal)), name_atom)
    return _assemble(crystal, bonds)


def _merge_shared(crystal: Crystal, cutoff: float) -> tuple[Crystal, Pairs]:
    pairs = close_pairs(crystal.cell, crystal.fractional, cutoff)
    if (pairs.distance < disorder.SAME_POSITION_ANGSTROM).any():
        crystal = disorder.merge(crystal, pairs, disorder.shared_positions(crystal, pairs))
        pairs = close_pairs(crystal.cell, crystal.fractional, cutoff)
    return crystal, pairs


def _resolve_close_pairs(
    crystal: Crystal, pairs: Pairs, cutoff: float, name_atom: NameAtom
) -> tuple[Crystal, Pairs]:
    """Merge split framework sites, and refuse atoms that can't both be where they are."""
    bonded = _plausible_bonds(crystal, pairs).degrees(len(crystal)) > 0
    if (split := disorder.split_sites(crystal, pairs, bonded)).any():
        crystal = disorder.merge(crystal, pairs, split)
        pairs = close_pairs(crystal.cell, crystal.fractional, cutoff)
        bonded = _plausible_bonds(crystal, pairs).degrees(len(crystal)) > 0
    full, hydrogen = crystal.occupancy >= disorder.FULL_OCCUPANCY, crystal.numbers == 1
    with_hydrogen = hydrogen[pairs.first] | hydrogen[pairs.second]
    clash = pairs.distance < np.where(with_hydrogen, ANY_OVERLAP_ANGSTROM, OVERLAP_ANGSTROM)
    # Refinements smear guests over overlapping sites, so only the framework is held to this.
    clash &= full[pairs.first] & full[pairs.second] & (bonded[pairs.first] | bonded[pairs.second])
    _refuse_overlap(crystal, pairs, clash, name_atom)
    return crystal, pairs


def _refuse_overlap(crystal: Crystal, pairs: Pairs, clash: Mask, name_atom: NameAtom) -> None:
    if clash.any():
        worst = np.where(clash, pairs.distance, np.inf).argmin()
        first, second = (name_atom(crystal, atoms[worst]) for atoms in pairs[:2])
        raise StructureError(
            f"atoms overlap: {first} and {second} are {pairs.distance[worst]:.2f} Å apart, "
            "and both are fully occupied"
        )


def _plausible_bonds(crystal: Crystal, pairs: Pairs) -> Bonds:
    forward = IS_ANION[crystal.numbers][pairs.second]
    t = np.where(forward, pairs.first, pairs.second)
    anion = pairs.first + pairs.second - t
    t_element, anion_element = crystal.numbers[t], crystal.numbers[anion]
    bonded = IS_ANION[anion_element] & (pairs.distance > OVERLAP_ANGSTROM)
    bonded &= pairs.distance < T_REACH[t_element] + ANION_REACH[anion_element]
    bonds = Bonds(t, anion, pairs.distance, np.where(forward[:, None], pairs.offset, -pairs.offset))
    return bonds if bonded.all() else bonds.where(bonded)


def _tetrahedra(crystal: Crystal, bonds: Bonds) -> Bonds:
    """Prune bonds until no T atom has more than four anions, and no anion more than two T atoms."""
    atoms = len(crystal)

    # The minor part of a disordered model, where a T atom has four much likelier anions.
    share = crystal.occupancy[bonds.anion]
    fourth = np.bincount(bonds.t, share * (_rank(bonds.t, -share) == 3), atoms)
    bonds = bonds.where(share > 0.6 * fourth[bonds.t])
    found = bonds.degrees(atoms)

    # An anion bridges two T atoms. A third neighbour is a cation, or shares a hydroxide.
    preference = bonds.length + IS_METAL[crystal.numbers[bonds.t]] - crystal.occupancy[bonds.t]
    bonds = bonds.where(_rank(bonds.anion, preference) < 2)
    bonds = bonds.where(bonds.degrees(atoms)[bonds.t] >= 2)

    # Water or fluoride as a fifth or sixth ligand.
    terminal = bonds.degrees(atoms)[bonds.anion] == 1
    preference = bonds.length + 10 * terminal - crystal.occupancy[bonds.anion]
    bonds = bonds.where(~terminal | (_rank(bonds.t, preference) < 4))

    # Hydroxide or fluoride between two T atoms that each have four other anions.
    crowded = bonds.degrees(atoms)[bonds.t] > 4
    bonds = bonds.where(np.bincount(bonds.anion, crowded, atoms)[bonds.anion] < 2)
    bonds = _without_guests(crystal, bonds.where(_rank(bonds.t, bonds.length) < 4))

    # Even in a phosphate of octahedral metals, half the T atoms are plain tetrahedra.
    if len(bonds.t) == 0 or (found[bonds.t] == 4).mean() < 0.25:
        raise StructureError("no tetrahedral framework: the atoms form no corner-sharing TO4 units")
    return bonds


def _without_guests(crystal: Crystal, bonds: Bonds) -> Bonds:
    """Drop would-be T atoms that hang on by too few bridges.

    A metal or a minor site must be a full tetrahedron. Other T atoms may lack terminal anions,
    which the IZA's own models of RON and WEN leave out.
    """
    atoms, is_metal = len(crystal), IS_METAL[crystal.numbers]
    least_bridges = np.where(is_metal, 3, 2)
    least_bonds = np.where(is_metal | (crystal.occupancy < 0.5), 4, 2)
    while True:
        degrees = bonds.degrees(atoms)
        bridges = np.bincount(bonds.t, degrees[bonds.anion] == 2, atoms)
        keep = ((degrees >= least_bonds) & (bridges >= least_bridges))[bonds.t]
        if keep.all():
            return bonds
        bonds = bonds.where(keep)


def _rank(groups: Ints, values: Floats) -> Ints:
    """The place of each value within its group, from 0 for the smallest."""
    order = np.lexsort((values, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def _three_dimensional(crystal: Crystal, bonds: Bonds) -> Bonds:
    """The bonds of the nets that extend in three dimensions; interpenetrating nets all stay."""
    parts, offsets = disorder.connect(len(crystal), bonds.t, bonds.anion, bonds.offset)
    # A bond outside the spanning tree closes a path that ends a lattice translation away.
    translations = np.rint(offsets[bonds.t] + bonds.offset - offsets[bonds.anion])
    part = parts[bonds.t]
    if part.min() == part.max() and _dimensions(translations) == 3:
        return bonds
    periodic = np.unique(part[translations.any(axis=1)])
    dimensions = np.array([_dimensions(translations[part == root]) for root in periodic], int)
    if (most := dimensions.max(initial=0)) < 3:
        raise StructureError(
            "no tetrahedral framework: the tetrahedra form only "
            f"{('clusters', 'chains', 'layers')[most]}, not a three-dimensional net"
        )
    return bonds.where(np.isin(part, periodic[dimensions == 3]))


def _dimensions(translations: Floats) -> int:
    """The rank of whole-number vectors, from the invariants of their Gram matrix, exactly."""
    (a, b, c), (_, d, e), (_, _, f) = (translations.T @ translations).astype(np.int64).tolist()
    determinant = a * (d * f - e * e) - b * (b * f - c * e) + c * (b * e - c * d)
    minors = a * d - b * b + a * f - c * c + d * f - e * e
    return int(a + d + f > 0) + int(minors > 0) + int(determinant > 0)


def _assemble(crystal: Crystal, bonds: Bonds) -> Framework:
    is_t, keep = np.zeros(len(crystal), bool), np.zeros(len(crystal), bool)
    is_t[bonds.t] = keep[bonds.t] = keep[bonds.anion] = True
    columns = [crystal.fractional, crystal.numbers, crystal.occupancy, crystal.orbits, is_t]
    pairs = np.column_stack((bonds.t, bonds.anion))
    if not keep.all():
        if np.isin(crystal.orbits[~keep], crystal.orbits[keep]).any():
            columns[3] = np.arange(len(crystal))  # Pruning broke a tie, and so the symmetry.
        columns = [column[keep] for column in columns]
        pairs = (np.cumsum(keep) - 1)[pairs]
    return Framework(crystal.cell, *columns, pairs, bonds.offset)  # type: ignore[arg-type,call-arg]
