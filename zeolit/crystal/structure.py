"""The types that hold a structure: as a file lists it, as a full cell, and as a framework."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from zeolit.arrays import Floats, Ints, Mask

MAX_ATOMS = 200_000
SILICA_BOND_ANGSTROM = 1.61


@dataclass(frozen=True)
class Symmetry:
    """What a file says of its space group. Any part may be missing."""

    operations: tuple[str, ...] = ()
    hall: str = ""
    hermann_mauguin: str = ""
    number: int = 0
    origin_choice: str = ""


P1 = Symmetry(operations=("x,y,z",))


@dataclass(frozen=True, eq=False)
class Sites:
    """Atom sites as a file lists them, before symmetry is applied."""

    cell: Floats
    fractional: Floats
    numbers: Ints
    occupancy: Floats
    symmetry: Symmetry = P1
    labels: Sequence[str] = ()
    unplaced: Sequence[str] = ()
    """Labels of sites listed with no coordinates at all, as RASPA lists its spare atom types."""
    formula: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    """What else the file says of the structure as a whole, such as an id or an energy."""
    u_iso: Floats | None = None
    """Each site's mean square displacement in Å², or NaN; None if the file gives none."""


@dataclass(frozen=True, eq=False)
class Crystal:
    """Every atom of one unit cell."""

    cell: Floats
    """Lattice vectors as rows, in Å."""
    fractional: Floats
    numbers: Ints
    """Atomic numbers. A mixed site has its main element, and an unknown one has 0."""
    occupancy: Floats
    orbits: Ints
    """Atoms with the same value are related by symmetry."""
    name: str = field(default="", kw_only=True)

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def volume(self) -> float:
        """The cell's volume, in Å³."""
        return abs(float(np.linalg.det(self.cell)))

    def asymmetric_unit(self) -> tuple[Ints, Ints]:
        """One atom of each orbit, and the number of atoms that it stands for."""
        counts = np.bincount(self.orbits)
        atoms = np.empty(len(counts), np.int64)
        atoms[self.orbits] = np.arange(len(self))
        return atoms[counts > 0], counts[counts > 0]


@dataclass(frozen=True, eq=False)
class Framework(Crystal):
    """Corner-sharing tetrahedra, without their guests."""

    is_t: Mask
    """True for a T atom; the rest are its bridging or terminal anions, nearly always O."""
    bonds: Ints
    """Rows of (T atom, anion): four for each T atom, unless terminal anions were left out."""
    bond_offsets: Floats
    """The fractional vector from the T atom to the anion, for each bond."""

    @property
    def interrupted(self) -> bool:
        """Whether any T atom is joined to fewer than four others."""
        t_atoms = int(self.is_t.sum())
        return len(self.bonds) != 4 * t_atoms or len(self) != 3 * t_atoms

    @property
    def density(self) -> float:
        """Framework density: T atoms per 1000 Å³."""
        return 1000 * int(self.is_t.sum()) / self.volume

    @property
    def size_against_silica(self) -> float:
        """The mean T–O bond, as a multiple of that of silica."""
        arms = self.bond_offsets @ self.cell
        return float(np.sqrt(np.einsum("ij,ij->i", arms, arms)).mean() / SILICA_BOND_ANGSTROM)
