"""X-ray sources, and Bragg's law."""

import math
import re
from dataclasses import dataclass

import numpy as np

from zeolit.arrays import Floats
from zeolit.errors import UsageError

SHORTEST_ANGSTROM, LONGEST_ANGSTROM = 0.1, 3.0


@dataclass(frozen=True)
class Radiation:
    """One line, or a Kα doublet whose second line has half the intensity."""

    wavelength: float
    """In Å; Kα1 for a doublet."""
    second: float | None = None

    @property
    def lines(self) -> list[tuple[float, float]]:
        """Each wavelength, and its share of the intensity."""
        if self.second is None:
            return [(self.wavelength, 1.0)]
        return [(self.wavelength, 2 / 3), (self.second, 1 / 3)]

    @property
    def mean(self) -> float:
        """The wavelength of an unresolved peak's centre."""
        return sum(wavelength * share for wavelength, share in self.lines)

    @property
    def anode(self) -> str | None:
        """The tube that this is, also if its wavelength was rounded or averaged."""
        near = (name for name, tube in TUBES.items() if abs(tube.mean / self.mean - 1) < 0.003)
        return next(near, None)

    @property
    def as_tube(self) -> "Radiation":
        """With the Kα2 line that goes unsaid when a tube's wavelength is given as a number."""
        return TUBES.get(self.anode or "", self)


TUBES = {
    "Cu": Radiation(1.540598, 1.544426),
    "Co": Radiation(1.788996, 1.792835),
    "Mo": Radiation(0.709319, 0.713609),
    "Fe": Radiation(1.936041, 1.939973),
    "Cr": Radiation(2.289726, 2.293651),
    "Ag": Radiation(0.559422, 0.563813),
}
COPPER = TUBES["Cu"]
Wavelength = float | str | Radiation
"""A length in Å, an anode (`Cu`, `CoKa`), or its first line alone (`CuKa1`)."""

_NAMED = re.compile(r"(?i)([a-z]{2})[ _-]?(?:k[ _-]?(?:alpha|a|α)[ _-]?(1)?)?")


def as_radiation(given: Wavelength) -> Radiation:
    """What a `wavelength` argument stands for."""
    if isinstance(given, Radiation):
        return given
    text = str(given).strip()
    if (named := _NAMED.fullmatch(text)) and (tube := TUBES.get(named[1].capitalize())):
        return Radiation(tube.wavelength) if named[2] else tube
    try:
        length = float(text.rstrip("AÅ\N{ANGSTROM SIGN} ").replace(",", "."))
    except ValueError:
        length = math.nan
    if not SHORTEST_ANGSTROM <= length <= LONGEST_ANGSTROM:
        raise UsageError(
            f"the wavelength must be {SHORTEST_ANGSTROM} to {LONGEST_ANGSTROM:g} Å, or an anode "
            f"({', '.join(TUBES)}), not {given!r}"
        )
    return Radiation(length)


def to_q(two_theta: Floats | float, wavelength: float) -> Floats:
    """1/d in Å⁻¹, which this package calls q. It has no factor of 2π."""
    return np.asarray(2 * np.sin(np.radians(two_theta) / 2) / wavelength)


def to_two_theta(q: Floats | float, wavelength: float) -> Floats:
    """In degrees; 180 for a spacing that is too fine to diffract."""
    return np.asarray(2 * np.degrees(np.arcsin(np.minimum(q * wavelength / 2, 1))))


def lorentz_polarisation(q: Floats, wavelength: float) -> Floats:
    """(1 + cos²2θ) / (sin²θ cos θ), for a powder in an unpolarised beam."""
    sine_squared = np.minimum((q * wavelength / 2) ** 2, 1 - 1e-6)
    return np.asarray(
        (1 + (1 - 2 * sine_squared) ** 2) / (sine_squared * np.sqrt(1 - sine_squared))
    )
