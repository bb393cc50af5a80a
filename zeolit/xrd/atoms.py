"""The atoms that scatter: every element of a mixed site, with its occupancy and displacement."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.crystal.building import build, checked_sites, name_of_atom, setting_for_all_atoms
from zeolit.crystal.disorder import SAME_POSITION_ANGSTROM
from zeolit.crystal.grid import close_pairs
from zeolit.crystal.inputs import Entry
from zeolit.crystal.separation import ANY_OVERLAP_ANGSTROM, keep_all_atoms
from zeolit.crystal.structure import Sites
from zeolit.crystal.symmetry import expand
from zeolit.errors import StructureError

_HEAVIEST_TABULATED = 98


@dataclass(frozen=True, eq=False)
class Scatterers:
    """One unit cell. Unlike a `Crystal`, it keeps the elements that share a position apart."""

    cell: Floats
    fractional: Floats
    numbers: Ints
    occupancy: Floats
    b_iso: Floats
    """8π²U, in Å²."""
    rotations: Floats
    """Of the space group as the file states it, acting on fractional coordinates."""

    def only(self, kept: Mask) -> "Scatterers":
        """Some of the atoms."""
        names = "fractional", "numbers", "occupancy", "b_iso"
        return replace(self, **{name: getattr(self, name)[kept] for name in names})


def read_scatterers(entry: Entry, b_iso: float = 0.0) -> Scatterers:
    """`b_iso` is for the atoms whose displacement the file doesn't give."""
    try:
        return scatterers_of(entry.sites(), b_iso)
    except StructureError as error:
        raise StructureError(f"{entry.origin}: {error}") from None


def scatterers_of(listed: Sites, b_iso: float = 0.0) -> Scatterers:
    """Apply the symmetry. A position that is listed twice still holds one atom at most."""
    sites = checked_sites(listed)
    setting = setting_for_all_atoms(sites)
    crystal = expand(sites, setting)
    name_atom = partial(name_of_atom, sites)
    if (unknown := (crystal.numbers < 1) | (crystal.numbers > _HEAVIEST_TABULATED)).any():
        raise StructureError(
            f"{name_atom(crystal, int(unknown.argmax()))} is no element with a known form factor"
        )
    if sites.unplaced:  # As for a descriptor, these are harmless only beside a whole framework.
        build(listed, "")
    displacement = np.full(len(sites.numbers), float(b_iso))
    if listed.u_iso is not None:
        given = 8 * np.pi**2 * listed.u_iso[listed.occupancy > 0]
        displacement = np.where(np.isfinite(given), np.maximum(given, 0), b_iso)

    pairs = close_pairs(crystal.cell, crystal.fractional, ANY_OVERLAP_ANGSTROM)
    if len(pairs.distance):
        keep_all_atoms(crystal, name_atom)  # refuses atoms that overlap
        shared = pairs.distance < SAME_POSITION_ANGSTROM
        total = crystal.occupancy.copy()
        np.add.at(total, pairs.first[shared], crystal.occupancy[pairs.second[shared]])
        np.add.at(total, pairs.second[shared], crystal.occupancy[pairs.first[shared]])
        crystal = replace(crystal, occupancy=crystal.occupancy / np.maximum(total, 1))
    return Scatterers(
        crystal.cell,
        crystal.fractional,
        crystal.numbers,
        crystal.occupancy,
        displacement[crystal.orbits],
        setting.operations[:, :, :3],
    )
