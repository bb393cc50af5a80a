"""The smooth overlap of atomic positions (SOAP), through dscribe."""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.grid import build_grid, points_near
from zeolit.crystal.lattice import checked_volume, reduce_cell
from zeolit.crystal.structure import Framework
from zeolit.descriptors.sites import TSites
from zeolit.errors import StructureError, needs_extra

if TYPE_CHECKING:
    import ase


class Soap(NamedTuple):
    """One way to expand the atoms around a centre."""

    cutoff_angstrom: float
    radial: int = 8
    angular: int = 6
    sigma_angstrom: float = 1.0
    fading: tuple[float, float] | None = None
    """With (r0, m), an atom at the distance r has the weight 1 / (1 + (r / r0)^m)."""
    average: str = "off"


# The original study's text says 5 Å, but its published distances are those at 6 Å.
_WHOLE_STRUCTURE = Soap(6.0, average="inner")

SITE_SOAP = {
    # dscribe has no cutoff function, so a steep weight fades atoms out over the last 0.5 Å.
    "soap-3.5": Soap(3.5, 8, 6, 0.3, (3.25, 30)),
    "soap-6": Soap(6.0, 8, 6, 0.3, (5.75, 50)),
    "soap-scaled": Soap(6.0, 8, 4, 0.4, (1.0, 2)),
    "soap-10": Soap(10.0, 8, 4, 0.7),
}


def soap(framework: Framework) -> Floats:
    """The power spectrum of the mean environment, with every T atom as Si and every anion as O."""
    return np.asarray(calculator(_WHOLE_STRUCTURE).create(as_silica(framework)))


def site_soap(sites: TSites, kind: str) -> Floats:
    """The power spectrum of each distinct T site, for a kind in `SITE_SOAP`."""
    import ase

    framework, soap = _checked(sites.framework), calculator(SITE_SOAP[kind], periodic=False)
    # dscribe would repeat the whole cell, so it gets only the atoms that the sites can see.
    reach = SITE_SOAP[kind].cutoff_angstrom + soap.get_cutoff_padding()
    grid = build_grid(framework.cell, framework.fractional, reach, 2)
    near = points_near(grid, sites.atoms)
    numbers = np.where(framework.is_t, 14, 8)[grid.atoms[near]]
    cluster = ase.Atoms(numbers=numbers, positions=grid.points[:, near].T)
    return np.asarray(soap.create(cluster, grid.home[sites.atoms]))


def as_silica(framework: Framework) -> "ase.Atoms":
    """In a reduced cell, with its atoms inside."""
    import ase

    basis, cell = reduce_cell(_checked(framework).cell)
    positions = framework.fractional @ cell @ np.linalg.inv(basis) % 1 @ basis
    return ase.Atoms(np.where(framework.is_t, 14, 8), positions, cell=basis, pbc=True)


def _checked(framework: Framework) -> Framework:
    """dscribe crashes on NaN."""
    checked_volume(framework.cell)
    if not np.isfinite(framework.fractional).all():
        raise StructureError("a coordinate is not a number")
    return framework


def soap_distances(first: Floats, second: Floats) -> Floats:
    """√(2 − 2k) between each row of `first` and each of `second`, where k is their cosine."""
    from scipy.spatial.distance import cdist

    return np.asarray(np.sqrt(2 * cdist(np.atleast_2d(first), second, "cosine").clip(0)))


@cache
def calculator(settings: Soap, periodic: bool = True) -> Any:
    """dscribe's calculator for these settings."""
    with needs_extra("atlas", "SOAP"):
        from dscribe.descriptors import SOAP

    weighting = None
    if settings.fading:
        r0, m = settings.fading
        weighting = {"function": "pow", "r0": r0, "m": m, "c": 1, "d": 1}
    return SOAP(
        *settings[:4],
        weighting=weighting,
        average=settings.average,
        species=["O", "Si"],
        periodic=periodic,
    )
