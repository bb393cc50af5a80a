"""Reading CSSR, as Cerius2, Zeo++, RASPA and pymatgen write it."""

import re

import numpy as np

from zeolit.crystal.building import check_atom_count
from zeolit.crystal.elements import atomic_numbers
from zeolit.crystal.lattice import cell_from_parameters, to_fractional
from zeolit.crystal.structure import P1, Sites, Symmetry
from zeolit.errors import StructureError

# Fixed-width columns can run together, as in "  0.12345-10.54321" or "   1Si1".
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_ATOM = re.compile(rf"\s*\d+\s*([A-Za-z]\S*)\s+({_NUMBER})" + rf"(?:\s+|(?=-))({_NUMBER})" * 2)
_GROUP = re.compile(r"SPGR\s*=\s*(\d+)(.*?)(?:OPT\s*=.*)?$")


def read_cssr(text: str) -> Sites:
    """The sites of a CSSR file: edges, angles, the atom count, a title, then one atom a line."""
    lines = text.strip().splitlines()
    if _is_pocket_list(lines):
        raise StructureError(
            "this is not a structure but a RASPA list of blocked pockets (centres and radii): "
            "it has no cell and no atoms"
        )
    try:
        a, b, c = map(float, lines[0].split()[-3:])
        alpha, beta, gamma = map(float, lines[1].partition("SPGR")[0].split()[-3:])
        count, cartesian = map(int, [*lines[2].split(), "0"][:2])
    except (ValueError, IndexError):
        raise StructureError(
            "not valid CSSR: lines 1 to 3 should give the cell's edges, its angles and the "
            "number of atoms"
        ) from None
    check_atom_count(count)
    atoms = []
    for number, line in enumerate(lines[4 : 4 + count], 5):
        if not (atom := _ATOM.match(line)):
            raise StructureError(f"line {number} should be a serial number, a name and x, y, z")
        atoms.append(atom.groups())
    if len(atoms) < count:
        raise StructureError(f"the file is cut short: it has {len(atoms)} of its {count} atoms")

    cell = cell_from_parameters(a, b, c, alpha, beta, gamma)
    coordinates = np.array([atom[1:] for atom in atoms], float)
    group = _GROUP.search(lines[1])
    symmetry = P1
    if group and int(group[1]) > 1:
        symmetry = Symmetry(hermann_mauguin=group[2].strip(), number=int(group[1]))
    numbers = atomic_numbers([atom[0] for atom in atoms])
    fractional = to_fractional(cell, coordinates) if cartesian else coordinates
    return Sites(cell, fractional, numbers, np.ones(count), symmetry)


def _is_pocket_list(lines: list[str]) -> bool:
    """RASPA's `.block` format: a count, then x, y, z and a radius on each line."""
    return (
        len(lines) > 1
        and lines[0].strip() == str(len(lines) - 1)
        and all(len(line.split()) == 4 for line in lines[1:])
    )
