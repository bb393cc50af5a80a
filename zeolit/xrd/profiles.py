"""From a list of lines to a continuous pattern."""

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.jit import kernel
from zeolit.xrd.radiation import Radiation, to_two_theta

_TAIL_WIDTHS = 30
_SCHERRER = 0.9


def broadened(
    two_theta: Floats,
    q: Floats,
    areas: Floats,
    radiation: Radiation,
    fwhm_degrees: float | Floats,
    size_nm: float | None = None,
    lorentzian: float = 0.5,
) -> Floats:
    """Pseudo-Voigt peaks on the ascending angles `two_theta`, for each line of the source.

    The crystallites' size adds Scherrer's width to the instrument's, in quadrature.
    """
    pattern = np.zeros(len(two_theta))
    for wavelength, share in radiation.lines:
        centres = to_two_theta(q, wavelength)
        widths = np.zeros(len(q)) + fwhm_degrees
        if size_nm is not None:
            cosine = np.maximum(np.cos(np.radians(centres / 2)), 1e-3)
            widths = np.hypot(widths, np.degrees(_SCHERRER * wavelength / (10 * size_nm * cosine)))
        reach = _TAIL_WIDTHS * widths
        first, last = np.searchsorted(two_theta, [centres - reach, centres + reach])
        seen = share * areas * (centres < 180)
        _add_peaks(pattern, two_theta, centres, widths, seen, first, last, lorentzian)
    return pattern


@kernel
def _add_peaks(
    pattern: Floats,
    angles: Floats,
    centres: Floats,
    widths: Floats,
    areas: Floats,
    first: Ints,
    last: Ints,
    lorentzian: float,
) -> None:
    edge = 1 / (1 + 4 * _TAIL_WIDTHS**2)  # taken off, so that a tail ends without a step
    for peak in range(len(centres)):
        centre, inverse = centres[peak], 2 / widths[peak]
        tail = lorentzian * areas[peak] * inverse / np.pi
        core = (1 - lorentzian) * areas[peak] * inverse * np.sqrt(np.log(2) / np.pi)
        own = slice(first[peak], last[peak])
        near, values = angles[own], pattern[own]
        for at in range(len(near)):
            values[at] += tail * (1 / (1 + ((near[at] - centre) * inverse) ** 2) - edge)
        for at in range(np.searchsorted(near, centre - 5 / inverse), len(near)):
            x = (near[at] - centre) * inverse
            if x > 5:
                break
            values[at] += core * np.exp(-np.log(2) * x * x)
