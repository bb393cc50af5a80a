"""The peak list and the pattern of a structure."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.errors import OnFailure, StructureError, UsageError, raise_failure
from zeolit.jit import kernel
from zeolit.resources import File, replacing
from zeolit.rows import Row
from zeolit.xrd.atoms import Scatterers, read_scatterers
from zeolit.xrd.profiles import broadened
from zeolit.xrd.radiation import (
    Radiation,
    Wavelength,
    as_radiation,
    lorentz_polarisation,
    to_q,
    to_two_theta,
)
from zeolit.xrd.scattering import Complexes, half_sphere, structure_factors

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, Any]

MAX_POINTS = 1_000_000
WEAKEST = 1e-5
"""Peaks below this share of the strongest are left out."""
_SAME_Q = 1e-7
_ABSENT = 1e-5  # |F| over F(000); single precision leaves about a hundredth of this
_KEYS = {
    "peaks": ["name", "h", "k", "l", "multiplicity", "d", "two_theta", "intensity"],
    "pattern": ["name", "two_theta", "intensity"],
}


class Lines(NamedTuple):
    """Powder lines, by ascending q. Each has the indices of its strongest reflection."""

    indices: Ints
    multiplicity: Ints
    q: Floats
    intensity: Floats


def powder_lines(atoms: Scatterers, wavelength: float, q_min: float, q_max: float) -> Lines:
    """|F|² times the Lorentz–polarisation factor, summed over reflections of one spacing."""
    indices, q = half_sphere(atoms.cell, q_max)
    factors = structure_factors(atoms, indices, q)
    present = _present(factors, q, q_min, _ABSENT * float(atoms.numbers @ atoms.occupancy))
    indices, count, q, squared = _merged(indices, q, factors, present[np.argsort(q[present])])
    intensity = squared * lorentz_polarisation(q, wavelength)
    kept = np.flatnonzero(intensity > WEAKEST * intensity.max(initial=0))
    return Lines(indices[kept], count[kept], q[kept], intensity[kept])


@kernel
def _present(factors: Complexes, q: Floats, q_min: float, absent: float) -> Ints:
    found, count = np.empty(len(q), np.int64), 0
    for at in range(len(q)):
        found[count] = at
        count += (q[at] >= q_min) & (factors[at].real ** 2 + factors[at].imag ** 2 > absent**2)
    return found[:count]


@kernel
def _merged(
    indices: Ints, q: Floats, factors: Complexes, order: Ints
) -> tuple[Ints, Ints, Floats, Floats]:
    """Among equivalent reflections, the one with the fewest minus signs names the line."""
    names, count = np.empty((len(order), 3), np.int64), np.zeros(len(order), np.int64)
    places, squared = np.empty(len(order)), np.zeros(len(order))
    line, strongest, best = -1, 0.0, (0, 0, 0, 0)
    for at in order:
        if line < 0 or q[at] - places[line] > _SAME_Q:
            line, strongest = line + 1, 0.0
            places[line] = q[at]
        own = factors[at].real ** 2 + factors[at].imag ** 2
        squared[line] += 2 * own
        count[line] += 2
        h, k, m = indices[at, 0], indices[at, 1], indices[at, 2]
        rank = (-int(k < 0) - int(m < 0), h, k, m)
        if own > 1.01 * strongest or (own > 0.99 * strongest and rank > best):
            strongest, best = own, rank
            names[line, 0], names[line, 1], names[line, 2] = h, k, m
    return names[: line + 1], count[: line + 1], places[: line + 1], squared[: line + 1]


@dataclass(frozen=True)
class _Experiment:
    kind: str
    radiation: Radiation
    start: float
    stop: float
    step: float
    fwhm: float
    size_nm: float | None
    b_iso: float

    def __post_init__(self) -> None:
        if self.kind not in _KEYS:
            raise UsageError(f"kind must be peaks or pattern, not {self.kind!r}")
        if not 0 <= self.start < self.stop <= 180:
            raise UsageError("the range of 2θ must rise, from 0° at least to 180° at most")
        if not (0 < self.fwhm <= 10 and 0 <= self.b_iso <= 100):
            raise UsageError("the peak width must be above 0 and up to 10°, and B 0 to 100 Å²")
        if self.size_nm is not None and not self.size_nm >= 1:
            raise UsageError("the crystallite size must be at least 1 nm")
        if not (self.stop - self.start) / MAX_POINTS <= self.step <= self.fwhm:
            raise UsageError(
                f"the step must be no wider than a peak, and give at most {MAX_POINTS:,} points"
            )

    def columns(self, entry: Entry) -> Columns:
        atoms = read_scatterers(entry, self.b_iso)
        wavelength = self.radiation.wavelength
        # Peaks just outside the range still reach into a pattern.
        margin = 0 if self.kind == "peaks" else 1 + 3 * self.fwhm
        q_min, q_max = to_q(np.clip([self.start - margin, self.stop + margin], 0, 180), wavelength)
        try:
            lines = powder_lines(atoms, wavelength, q_min, q_max)
            if not len(lines.q):
                raise StructureError(f"it has no peak from {self.start:g} to {self.stop:g}°")
        except StructureError as error:
            raise StructureError(f"{entry.origin}: {error}") from None
        if self.kind == "peaks":
            angles, heights = to_two_theta(lines.q, wavelength), lines.intensity
            described = [*lines.indices.T, lines.multiplicity, 1 / lines.q]
        else:
            points = np.arange(int((self.stop - self.start) / self.step + 1e-6) + 1, dtype=float)
            angles, described = np.round(self.start + self.step * points, 9), []
            heights = broadened(
                angles, lines.q, lines.intensity, self.radiation, self.fwhm, self.size_nm
            )
        values = entry.name, *described, angles, 100 * (heights / heights.max())
        return dict(zip(_KEYS[self.kind], values, strict=True))


def simulate_columns(
    inputs: Inputs,
    kind: str = "peaks",
    *,
    wavelength: Wavelength = "Cu",
    two_theta: tuple[float, float] = (3, 50),
    step: float | None = None,
    fwhm: float = 0.1,
    size_nm: float | None = None,
    b_iso: float = 0.0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> Iterator[Columns]:
    """`simulate`, streamed: for each structure, its name and an array for each other column."""
    step = min(0.01, fwhm / 5) if step is None else step
    experiment = _Experiment(kind, as_radiation(wavelength), *two_theta, step, fwhm, size_nm, b_iso)
    for batch in map_entries(experiment.columns, inputs, jobs, on_failure):
        yield from batch


def simulate_rows(inputs: Inputs, kind: str, **options: Any) -> Iterator[Row]:
    """The rows of `simulate`, streamed."""
    for columns in simulate_columns(inputs, kind, **options):
        name = columns.pop("name")
        for values in zip(*(x.round(5).tolist() for x in columns.values()), strict=True):
            yield {"name": name, **dict(zip(columns, values, strict=True))}


def write_xy(table: "pd.DataFrame", wavelength: Wavelength, path: File) -> None:
    """One structure's two columns, as refinement programs read them."""
    if (count := table["name"].nunique()) > 1:
        raise UsageError(f"an .xy file holds one structure, not {count}. Write .csv instead")
    if count:
        with replacing(Path(path)) as scratch:
            header = f"wavelength {as_radiation(wavelength).wavelength}"
            np.savetxt(scratch, table[["two_theta", "intensity"]], "%.5f", header=header)


def simulate(inputs: Inputs, kind: str = "peaks", **options: Any) -> "pd.DataFrame":
    """The `peaks` or the `pattern` of each structure, with the strongest at 100.

    Options:
        wavelength: an anode, which has a Kα doublet, or a length in Å. Peaks are listed for Kα1.
        two_theta: the range, in degrees. It is 3 to 50 unless given.
        step, fwhm: of the pattern, in degrees.
        size_nm: the crystallites' size, which broadens the pattern.
        b_iso: in Å², for the atoms whose displacement the file doesn't give.
        jobs, on_failure: as elsewhere.
    """
    import pandas as pd

    parts = list(simulate_columns(inputs, kind, **options))
    if not parts:
        return pd.DataFrame(columns=_KEYS[kind])
    names = pd.array([part["name"] for part in parts], dtype="str")
    table = pd.DataFrame(
        {"name": names.repeat([len(part["intensity"]) for part in parts])}
        | {key: np.concatenate([part[key] for part in parts]) for key in _KEYS[kind][1:]},
        copy=False,
    )
    table.attrs["figure"] = f"xrd-{kind}"
    return table
