"""What the estimators see of a pattern."""

from itertools import product
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.xrd.indexing import index
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.radiation import COPPER, to_two_theta
from zeolit.xrd.signals import Peaks, Signal, prepare, significant_peaks

_FEWEST_PEAKS = 3
_USUAL_END = 0.39
"""q at 35° for Cu Kα, which nearly every scan reaches."""


class Summary(NamedTuple):
    """Of one pattern or, with a row for each, of many."""

    strongest: Floats
    """The angles of the eight strongest peaks for Cu Kα, in rising order."""
    features: Floats
    indexed: Floats
    """The log-odds and the three edges of the best cell of high symmetry."""

    @classmethod
    def of(cls, pattern: Pattern) -> "Summary":
        """With fewer than eight peaks, the strongest count twice."""
        signal = prepare(pattern, (pattern.radiation or COPPER).wavelength).signal
        peaks = significant_peaks(signal, None)
        if len(peaks.q) < _FEWEST_PEAKS:
            raise PatternError(
                f"{pattern.name}: it has {len(peaks.q)} peak(s) above the noise, and an estimate "
                f"needs {_FEWEST_PEAKS}"
            )
        cell = index(signal, peaks)
        indexed = np.array([cell.log_odds, *cell.edges])
        return cls(
            np.sort(to_two_theta(np.resize(peaks.q, 8), COPPER.wavelength)),
            np.array([*_of_peaks(peaks), *_of_profile(signal), *indexed, cell.lattice]),
            indexed,
        )


def _of_peaks(peaks: Peaks) -> list[float]:
    """Where the first peaks of each strength are, where the strongest are, and how many."""
    q, height = (x[peaks.q < max(_USUAL_END, np.sort(peaks.q)[2])] for x in peaks)
    values = [q[0], *np.sort(np.resize(q, 5))]
    for level in (0, 0.05, 0.25):
        values += list(
            np.sort(q[height >= level * height[0]]).take([0, 1, 2, 3, 5, 8], mode="clip")
        )
    values += [(q < end).sum() for end in (0.1, 0.15, 0.2, 0.25, 0.3, _USUAL_END)]
    # Pores scatter at low angles. Unlike any one peak, these means move smoothly with their size.
    for power, reach in product((0.5, 1, 2), (0.15, 0.22)):
        logs = power * np.log(height) - (q / reach) ** 4
        values.append(np.average(q, weights=np.exp(logs - logs.max())))
    return values


def _of_profile(signal: Signal) -> list[float]:
    """How the intensity is spread over q, and how good the scan is."""
    roots = np.sqrt(np.maximum(signal.net - 2 * signal.noise, 0)) * (signal.q < _USUAL_END)
    below = np.cumsum(roots) / (roots.sum() or 1)
    return [
        *np.interp([0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7], below, signal.q),
        *np.diff(np.interp(np.arange(0.06, 0.395, 0.03), signal.q, below)),
        *(signal.width.mean(), signal.start, float(np.median(signal.noise))),
    ]
