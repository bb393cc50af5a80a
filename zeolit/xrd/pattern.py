"""A measured pattern."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from zeolit.arrays import Floats
from zeolit.errors import ZeolitError
from zeolit.xrd.radiation import Radiation, Wavelength, as_radiation

FEWEST_POINTS = 50
COARSEST_STEP_DEGREES = 0.3


class PatternError(ZeolitError):
    """A powder pattern can't be read or used."""


@dataclass(frozen=True, eq=False)
class Pattern:
    """Intensities at rising angles. `Pattern.of` makes one from any two arrays."""

    two_theta: Floats
    """In degrees."""
    intensity: Floats
    radiation: Radiation | None = None
    """None if it is unknown."""
    name: str = "pattern"

    @classmethod
    def of(
        cls,
        two_theta: ArrayLike,
        intensity: ArrayLike,
        wavelength: Wavelength | None = None,
        name: str = "pattern",
    ) -> "Pattern":
        """Points may be in any order. Missing ones are dropped, and repeated angles averaged."""
        try:
            angles, counts = np.array([two_theta, intensity], float)
            known = np.isfinite(angles) & np.isfinite(counts) & (angles > 0)
        except (TypeError, ValueError):
            raise PatternError("2θ and intensity must be equally long lists of numbers") from None
        angles, same = np.unique(angles[known], return_inverse=True)
        if len(angles) < FEWEST_POINTS:
            raise PatternError(
                f"it has {len(angles)} different angles, and a scan needs at least "
                f"{FEWEST_POINTS}. Give the whole scan, not a list of peaks"
            )
        if angles[-1] > 180:
            raise PatternError(f"2θ runs up to {angles[-1]:g}, so it is not in degrees")
        if (step := np.median(np.diff(angles))) > COARSEST_STEP_DEGREES:
            raise PatternError(
                f"its points are {step:.2g}° apart, and the limit is {COARSEST_STEP_DEGREES}°. "
                "Give the whole scan, not a list of peaks"
            )
        counts = np.bincount(same, counts[known]) / np.bincount(same)
        return cls(angles, counts, None if wavelength is None else as_radiation(wavelength), name)
