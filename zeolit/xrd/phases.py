"""A phase as identification needs it: its reflections, and the strains that its symmetry allows."""

from dataclasses import dataclass, replace

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Entry
from zeolit.crystal.symmetry import found_symmetry
from zeolit.errors import StructureError
from zeolit.xrd.atoms import Scatterers, read_scatterers
from zeolit.xrd.guests import exchanged, in_framework, pore_liquid
from zeolit.xrd.radiation import COPPER, lorentz_polarisation
from zeolit.xrd.scattering import half_sphere, structure_factors

Q_MAX = 0.66
"""Reflections are kept to d = 1.52 Å, which is 61° for Cu Kα."""
MOST_REFLECTIONS = 400
FILLINGS = 3
USUAL_B = 2.0
# How far a sample's cell edges usually are from the phase's, as a standard deviation.
_STRAIN_WITH_GUESTS, _STRAIN_EMPTY = 0.014, 0.018
_SYMMETRY_ANGSTROM = 0.05
_MAX_SYMMETRIC_ATOMS = 3000


@dataclass(frozen=True, eq=False)
class Phase:
    """One structure of the library, or a candidate."""

    name: str
    framework: str
    """An IZA code, a candidate's name, or empty for a dense phase."""
    kind: str
    """`idealized`, `material`, `dense` or `candidate`."""
    cell: Floats
    strains: Floats
    """A basis of the allowed strain tensors of reciprocal space. The first is the identity."""
    scatter: float
    indices: Ints
    """One of each set of reflections that no allowed strain separates, by ascending q."""
    squared: Floats
    """|F|² of each set, a row for each filling of the pores. The first is the structure's own."""

    @property
    def identity(self) -> str:
        """What the phases of one answer share."""
        return self.framework or self.name

    def strained_cell(self, strain: Floats) -> Floats:
        """The cell in which each q² is larger by twice the strain along it."""
        values, axes = np.linalg.eigh(np.eye(3) + 2 * np.tensordot(strain, self.strains, 1))
        return np.asarray(self.cell @ (axes / np.sqrt(values)) @ axes.T)


def geometry(cell: Floats, strains: Floats, indices: Ints) -> tuple[Floats, Floats]:
    """Each reflection's q, and how its logarithm moves with each strain."""
    vectors = indices @ np.linalg.inv(cell).T
    squares = (vectors * vectors).sum(axis=1)
    return np.sqrt(squares), ((vectors @ strains) * vectors).sum(axis=2).T / squares[:, None]


def allowed_strains(atoms: Scatterers) -> Floats:
    """The identity, and an orthonormal basis of the traceless tensors that the symmetry keeps."""
    rotations = atoms.rotations if len(atoms.rotations) > 1 else _found_rotations(atoms)
    turns = atoms.cell.T @ rotations @ np.linalg.inv(atoms.cell.T)
    mean = np.einsum("nik,njl->ijkl", turns, turns) / len(turns)
    unit = np.eye(3).ravel()
    projector = ((mean + mean.transpose(0, 1, 3, 2)) / 2).reshape(9, 9) - np.outer(unit, unit) / 3
    values, vectors = np.linalg.eigh((projector + projector.T) / 2)
    return np.vstack([unit, vectors.T[values > 0.5]]).reshape(-1, 3, 3)


def _found_rotations(atoms: Scatterers) -> Floats:

    found = None
    if len(atoms.numbers) <= _MAX_SYMMETRIC_ATOMS:
        found = found_symmetry(atoms.cell, atoms.fractional, atoms.numbers, _SYMMETRY_ANGSTROM)
    return atoms.rotations if found is None else np.asarray(found["rotations"], float)


def host_and_guests(entry: Entry) -> tuple[Scatterers, Scatterers]:
    """A structure with no framework that zeolit can separate is all host."""
    atoms = read_scatterers(entry, USUAL_B)
    try:
        is_host = in_framework(atoms, entry.framework())
    except StructureError:
        is_host = np.ones(len(atoms.numbers), bool)
    return atoms.only(is_host), atoms.only(~is_host)


def phase_of(entry: Entry, kind: str = "candidate") -> Phase:
    """A structure with guests is also kept emptied and ion-exchanged, and an empty one filled."""
    host, guests = host_and_guests(entry)
    try:
        indices, q = half_sphere(host.cell, Q_MAX)
        bare = structure_factors(host, indices, q)
        has_guests = guests.numbers @ guests.occupancy > 0.02 * host.numbers @ host.occupancy
        if has_guests:
            own, heavy = (structure_factors(x, indices, q) for x in (guests, exchanged(guests)))
            factors = [bare + own, bare, bare + heavy]
        else:
            liquid = structure_factors(pore_liquid(host), indices, q)
            factors = [bare, bare + 0.7 * liquid, bare + 1.3 * liquid]
        scatter = _STRAIN_WITH_GUESTS if has_guests else _STRAIN_EMPTY
        whole = np.abs(factors) ** 2
        strains = allowed_strains(host)
        return _reduced(
            Phase(entry.name, entry.name, kind, host.cell, strains, scatter, indices, whole)
        )
    except StructureError as error:
        raise StructureError(f"{entry.origin}: {error}") from None


def dense_phase(name: str, atoms: Scatterers, scatter: float) -> Phase:
    """A phase with no pores to fill."""
    indices, q = half_sphere(atoms.cell, Q_MAX)
    squared = np.abs([structure_factors(atoms, indices, q)] * FILLINGS) ** 2
    strains = allowed_strains(atoms)
    return _reduced(Phase(name, "", "dense", atoms.cell, strains, scatter, indices, squared))


def _reduced(phase: Phase) -> Phase:
    """Sum the reflections that always coincide, and keep the strongest."""
    q, slopes = geometry(phase.cell, phase.strains, phase.indices)
    if not len(q):
        raise StructureError(f"it has no reflection with d above {1 / Q_MAX:.2f} Å")
    # The odd offset keeps simple fractions off the edges of the rounding.
    keys = np.floor(np.column_stack([1e4 * q, 100 * slopes]) + 0.3719)
    _, first, sets = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    squared = np.array([np.bincount(sets.ravel(), row) for row in phase.squared])
    seen = squared * lorentz_polarisation(q[first], COPPER.wavelength)
    # At low angles even a weak reflection matters, as it stands alone and the pores may raise it.
    strength = (seen / seen.sum(axis=1, keepdims=True)).max(axis=0)
    order = np.argsort(-strength / q[first])[:MOST_REFLECTIONS]
    kept = np.sort(order[strength[order] > 2e-5])
    squared = squared[:, kept] / squared.max(axis=1, keepdims=True)
    return replace(phase, indices=phase.indices[first[kept]], squared=squared)
