"""From listed sites to a checked structure, in the setting that makes chemical sense."""

from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from zeolit.crystal import symmetry
from zeolit.crystal.damage import refuse_short_of_formula
from zeolit.crystal.elements import atomic_number, symbol
from zeolit.crystal.lattice import checked_volume, reduce_cell, to_fractional
from zeolit.crystal.separation import ANY_OVERLAP_ANGSTROM, keep_all_atoms, separate
from zeolit.crystal.structure import MAX_ATOMS, P1, Crystal, Framework, Sites, Symmetry
from zeolit.errors import StructureError


def build(sites: Sites, name: str, *, all_atoms: bool = False) -> Crystal:
    """The `Framework` of the sites or, with `all_atoms`, the whole `Crystal`."""
    sites = checked_sites(sites)
    name_atom = partial(name_of_atom, sites)
    crystal: Crystal
    if all_atoms:
        if sites.unplaced:
            raise StructureError(f"site {sites.unplaced[0]} has no coordinates")
        setting = setting_for_all_atoms(sites)
        crystal = keep_all_atoms(symmetry.expand(sites, setting), name_atom)
    else:
        setting, crystal = _choose_setting(sites)
    orbits = crystal.orbits if symmetry.is_exact(setting, sites.cell) else np.arange(len(crystal))
    return replace(crystal, name=name, orbits=orbits)


def sites_of(structure: Any) -> Sites:
    """The sites of an ASE `Atoms`, a pymatgen `Structure` or a `Crystal`."""
    if isinstance(structure, Crystal):
        return Sites(structure.cell, structure.fractional, structure.numbers, structure.occupancy)
    if hasattr(structure, "lattice"):
        rows = [
            (site.frac_coords, atomic_number(species.symbol), occupancy)
            for site in structure
            for species, occupancy in site.species.items()
        ]
        fractional, numbers, occupancy = (np.array([row[n] for row in rows]) for n in range(3))
        return Sites(np.array(structure.lattice.matrix), fractional, numbers, occupancy)
    cell = np.array(structure.cell.array)
    occupancy = np.ones(len(structure))
    if "occupancy" in structure.info and "spacegroup_kinds" in structure.arrays:
        # This is how ASE keeps the partial occupancies of a CIF.
        shares = structure.info["occupancy"]
        kinds = structure.arrays["spacegroup_kinds"]
        occupancy = np.array([sum(shares[str(kind)].values()) for kind in kinds], float)
    numbers = structure.numbers.astype(np.int64)
    stated = structure.info | getattr(structure.calc, "results", {})
    fields = {str(key): str(x) for key, x in stated.items() if isinstance(x, str | Real)}
    return Sites(cell, to_fractional(cell, structure.positions), numbers, occupancy, fields=fields)


def check_atom_count(count: int) -> None:
    """Refuse a cell with no atoms, or too many."""
    if count < 1:
        raise StructureError("there are no atoms")
    if count > MAX_ATOMS:
        raise StructureError(f"{count:,} atoms are more than the limit of {MAX_ATOMS:,} in a cell")


def checked_sites(sites: Sites) -> Sites:
    """Those that are occupied, if the cell and coordinates make sense."""
    check_atom_count(len(sites.numbers))
    volume = checked_volume(sites.cell)
    if not np.abs(sites.fractional).max() < 1e6:
        site = int((np.abs(sites.fractional) < 1e6).all(axis=1).argmin())
        raise StructureError(
            f"{_name_site(sites, site)} has a coordinate that is missing or not a usable number"
        )
    if volume < 1 or reduce_cell(sites.cell)[0][0, 0] < ANY_OVERLAP_ANGSTROM:
        raise StructureError(
            f"the cell is so small ({volume:.3g} Å³) or thin that atoms overlap their own images. "
            "Lengths must be in Å"
        )
    if (present := sites.occupancy > 0).all():
        return sites
    check_atom_count(int(present.sum()))
    return replace(
        sites,
        fractional=sites.fractional[present],
        numbers=sites.numbers[present],
        occupancy=sites.occupancy[present],
        labels=[label for label, kept in zip(sites.labels, present, strict=False) if kept],
    )


def _choose_setting(sites: Sites) -> tuple[symmetry.Setting, Framework]:
    """The most trusted reading of the symmetry in which the sites form a framework."""
    errors: dict[str, StructureError] = {}
    for candidates in symmetry.settings(sites.symmetry, sites.cell):
        found = []
        for setting in candidates:
            try:
                if setting.name not in errors:
                    found.append((setting, _framework(sites, setting)))
            except StructureError as error:
                errors[setting.name] = error
        if found:
            return _only(found)
    if errors:
        name, first = next(iter(errors.items()))
        raise first if sites.symmetry.operations else StructureError(f"{first} (in {name})")
    (identity,) = next(symmetry.settings(P1, sites.cell))
    try:
        return identity, _framework(sites, identity)
    except StructureError as error:
        raise StructureError(f"{_symmetry_fault(sites.symmetry)}. Read as P1: {error}") from None


def _framework(sites: Sites, setting: symmetry.Setting) -> Framework:
    """Sites without coordinates are harmless only if the framework is whole without them."""
    crystal = symmetry.expand(sites, setting)
    try:
        framework = separate(crystal, partial(name_of_atom, sites))
    except StructureError:
        if not sites.unplaced:
            raise
    else:
        if not framework.interrupted:
            return framework
        if not sites.unplaced:
            refuse_short_of_formula(crystal, sites.formula)
            return framework
    raise StructureError(f"site {sites.unplaced[0]} has no coordinates")


def _only(found: list[tuple[symmetry.Setting, Framework]]) -> tuple[symmetry.Setting, Framework]:
    whole = [reading for reading in found if not reading[1].interrupted] or found
    if len(whole) > 1:
        lengths = [np.sort(np.linalg.norm(f.bond_offsets @ f.cell, axis=1)) for _, f in whole]
        if any(len(x) != len(lengths[0]) or np.abs(x - lengths[0]).max() > 0.01 for x in lengths):
            raise _ambiguous([setting for setting, _ in whole])
    return whole[0]


def setting_for_all_atoms(sites: Sites) -> symmetry.Setting:
    """The setting that the framework selects or, without one, the only one that the file allows."""
    if sites.symmetry is not P1:
        try:
            return _choose_setting(sites)[0]
        except StructureError:
            pass  # A crystal need not be a framework to have a descriptor.
    candidates = next(symmetry.settings(sites.symmetry, sites.cell), [])
    if not candidates:
        raise StructureError(_symmetry_fault(sites.symmetry))
    if len(candidates) > 1:
        raise _ambiguous(candidates)
    return candidates[0]


def _ambiguous(settings: list[symmetry.Setting]) -> StructureError:
    names = " or ".join(setting.name for setting in settings)
    return StructureError(f"the setting is ambiguous: {names}. Add the symmetry operations")


def _symmetry_fault(given: Symmetry) -> str:
    if name := given.hermann_mauguin or given.hall or given.number:
        return f"the space group {name!r} is unknown, or doesn't fit the cell"
    return "no symmetry is given; add the space group or its operations"


def name_of_atom(sites: Sites, crystal: Crystal, atom: int) -> str:
    """For a message, by the site that it is an image of."""
    return _name_site(sites, int(crystal.orbits[atom]))


def _name_site(sites: Sites, site: int) -> str:
    if sites.labels:
        return f"site {sites.labels[site]}"
    return f"atom {site + 1} ({symbol(sites.numbers[site])})"
