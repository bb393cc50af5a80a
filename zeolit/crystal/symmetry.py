"""From what a file says of its space group to the operations, and from sites to a full cell."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import gemmi
import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.structure import MAX_ATOMS, Crystal, Sites, Symmetry
from zeolit.errors import StructureError
from zeolit.jit import kernel

# Images of one site closer than this are one atom on a special position, given to few decimals.
SPECIAL_POSITION_ANGSTROM = 0.3
MAX_OPERATIONS = 1536


class Setting(NamedTuple):
    """One reading of a file's symmetry."""

    name: str
    operations: Floats
    """Each is 3 × 4: a rotation and a translation of fractional coordinates."""


def settings(symmetry: Symmetry, cell: Floats) -> Iterator[list[Setting]]:
    """The readings that fit the cell, most trusted first: operations, Hall, H-M, number.

    A symbol or number can leave the origin or the axes open, and then gives several at once.
    """
    if symmetry.operations:
        yield [_listed(symmetry.operations)]
    for groups in _named_groups(symmetry):
        named = [_setting(group.xhm(), group.hall) for group in groups]
        if fitting := [setting for setting in named if _misfit(setting, cell) < 0.02]:
            yield fitting


def expand(sites: Sites, setting: Setting) -> Crystal:
    """Apply the operations to every site."""
    if len(setting.operations) == 1:
        orbits = np.arange(len(sites.numbers))
        return Crystal(sites.cell, sites.fractional, sites.numbers, sites.occupancy, orbits)
    if _misfit(setting, sites.cell) >= 0.02:
        raise StructureError(f"the cell's lengths and angles don't fit {setting.name}")
    metric = sites.cell @ sites.cell.T
    fractional, orbits = _images(sites.fractional, setting.operations, metric)
    if len(orbits) > MAX_ATOMS:
        raise StructureError(f"symmetry gives more atoms than the limit of {MAX_ATOMS:,} in a cell")
    return Crystal(sites.cell, fractional, sites.numbers[orbits], sites.occupancy[orbits], orbits)


def is_exact(setting: Setting, cell: Floats) -> bool:
    """Whether the operations keep distances, so that one atom can stand for its orbit."""
    return len(setting.operations) == 1 or _misfit(setting, cell) < 1e-9


def _misfit(setting: Setting, cell: Floats) -> float:
    """The largest relative change that a rotation makes to the metric."""
    metric, rotations = cell @ cell.T, setting.operations[:, :, :3]
    lengths = np.sqrt(metric.diagonal())
    change = rotations.transpose(0, 2, 1) @ metric @ rotations - metric
    return float((np.abs(change).max(axis=0) / np.outer(lengths, lengths)).max())


@lru_cache(maxsize=512)
def _listed(triplets: tuple[str, ...]) -> Setting:
    if len(triplets) > MAX_OPERATIONS:
        raise StructureError(f"there are more than {MAX_OPERATIONS} symmetry operations")
    operations = {"x,y,z": gemmi.Op()}
    for triplet in triplets:
        try:
            operation = gemmi.Op(triplet.strip("'\"")).wrap()
        except RuntimeError as error:
            raise StructureError(f"can't read the symmetry operation {triplet}: {error}") from None
        operations[operation.triplet()] = operation
    group = gemmi.GroupOps(list(operations.values()))
    try:
        # Some files list only generators, or leave the centring out of some operations.
        if len(group) != len(operations) or gemmi.find_spacegroup_by_ops(group) is None:
            group.add_missing_elements()
    except RuntimeError:
        raise StructureError("the symmetry operations don't form a space group") from None
    return Setting("the listed symmetry operations", _as_array(group))


@lru_cache(maxsize=512)
def _setting(name: str, hall: str) -> Setting:
    return Setting(f"space group {name}", _as_array(gemmi.symops_from_hall(hall)))


def _as_array(group: gemmi.GroupOps) -> Floats:
    return np.ascontiguousarray(np.array([op.float_seitz() for op in group])[:, :3])


class _HallGroup(NamedTuple):
    """A group known only by its Hall symbol, which can describe settings that no table lists."""

    hall: str

    def xhm(self) -> str:
        return self.hall


def _named_groups(symmetry: Symmetry) -> Iterator[list[gemmi.SpaceGroup] | list[_HallGroup]]:
    if symmetry.hall:
        try:
            gemmi.symops_from_hall(symmetry.hall)
            yield [_HallGroup(symmetry.hall)]
        except RuntimeError:
            pass  # The H-M symbol or the number may still be good.
    name, origin = _split_origin(symmetry.hermann_mauguin)
    origin = origin or symmetry.origin_choice[:1].upper()
    group = _find_group(name) if name else None
    number = group.number if group else symmetry.number
    same_type = [other for other in gemmi.spacegroup_table() if other.number == number]
    if group:
        same_symbol = [other for other in same_type if other.hm == group.hm]
        yield [other for other in same_symbol if other.ext == origin]
        yield same_symbol
        # A short monoclinic symbol doesn't say which axis is unique.
        same_type = same_type if group.crystal_system_str() == "monoclinic" else []
    yield [other for other in same_type if other.ext == origin]
    yield same_type


def _find_group(name: str) -> gemmi.SpaceGroup | None:
    """gemmi knows short symbols, so a full one such as `P 21/n 21/m 21/a` is shortened."""
    lattice, *axes = name.split()
    planes = [axis.rpartition("/")[2] for axis in axes]
    spellings = (" ".join([lattice, *parts]) for parts in (axes, axes[:1] + planes[1:], planes))
    return next(filter(None, map(gemmi.find_spacegroup_by_name, spellings)), None)


def _split_origin(name: str) -> tuple[str, str]:
    """`F d -3 m :2`, `Fd-3m (origin choice 2)` and ICSD's `F d -3 m Z` name one setting."""
    name = re.sub(r"_|\((?=\d\))|(?<=\(\d)\)", "", name).strip()
    suffix = re.search(r"(?i)\s*(?::\s*|\(?origin\D*)([12hr])\)?$|\s+([szhr])$", name)
    if suffix is None:
        return name, ""
    choice = (suffix[1] or suffix[2]).upper()
    return name[: suffix.start()], {"S": "1", "Z": "2"}.get(choice, choice)


@kernel
def _images(sites: Floats, operations: Floats, metric: Floats) -> tuple[Floats, Ints]:
    """The distinct images of each site, and the site of each. Stops just past the atom limit."""
    room = min(len(sites) * len(operations), MAX_ATOMS + len(operations))
    atoms, orbits, count = np.empty((room, 3)), np.empty(room, np.int64), 0
    site, image, step = np.empty(3), np.empty(3), np.empty(3)
    for index in range(len(sites)):
        # The mean of the images that land on a site is the exact special position.
        x = y = z = close = 0.0
        for operation in operations:
            _apply(operation, sites[index], image)
            if _separation(sites[index], image, metric, step) < SPECIAL_POSITION_ANGSTROM**2:
                x, y, z, close = x + step[0], y + step[1], z + step[2], close + 1
        site[0], site[1], site[2] = x / close, y / close, z / close
        for axis in range(3):
            site[axis] += sites[index, axis]
        first = count
        for operation in operations:
            _apply(operation, site, atoms[count])
            is_new = True
            for earlier in range(first, count if close > 1 else first):
                if _separation(atoms[earlier], atoms[count], metric, step) < 1e-8:
                    is_new = False
                    break
            if is_new:
                orbits[count] = index
                count += 1
        if count > MAX_ATOMS:
            break
    return atoms[:count], orbits[:count]


@kernel
def _apply(operation: Floats, site: Floats, image: Floats) -> None:
    for axis in range(3):
        image[axis] = operation[axis, 3]
        for other in range(3):
            image[axis] += operation[axis, other] * site[other]


@kernel
def _separation(start: Floats, end: Floats, metric: Floats, step: Floats) -> float:
    """The squared distance to the nearby image of `end`; `step` receives the way there."""
    for axis in range(3):
        step[axis] = end[axis] - start[axis] - np.rint(end[axis] - start[axis])
    squared = 0.0
    for axis in range(3):
        for other in range(3):
            squared += step[axis] * metric[axis, other] * step[other]
    return squared


def found_symmetry(cell: Floats, fractional: Floats, kinds: Ints, tolerance: float) -> Any:
    """spglib's `rotations`, `translations` and `equivalent_atoms`, or None if it fails."""
    import spglib

    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        crystal: Any = cell, fractional, kinds
        return spglib.get_symmetry(crystal, tolerance)
