"""Indexing a pattern on a cubic, tetragonal or hexagonal lattice.

In these, q² = A·m + C·l², where m is h² + k² + l², h² + k² or h² + hk + k². Small indices are
tried for pairs of the first peaks, and each cell is scored by how much closer its lines come to
the peaks than lines of that density would by chance.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.jit import kernel
from zeolit.xrd.signals import Peaks, Signal

LATTICES = "cP", "cI", "cF", "tP", "tI", "hP", "hR"
_CUBIC = 3
_LARGEST_M, _PERIOD = 900, 6
_PEAKS, _ANCHORS = 20, 4
_TRIED_M, _TRIED_L = 8, 4
_LEAST_TERM, _MOST_TERM = 1 / 60**2, 1 / 4.5**2
_ZERO_SHIFTS = np.linspace(-0.12, 0.12, 7)


class Indexed(NamedTuple):
    """The best cell."""

    log_odds: float
    lattice: int
    edges: Floats
    """Of the conventional cell, in rising order."""


def index(signal: Signal, peaks: Peaks) -> Indexed:
    """From the first twenty peaks."""
    q = np.sort(peaks.q[peaks.height > 0.015 * peaks.height.max()])[:_PEAKS]
    error = 1e-4 + 0.06 * np.interp(q, signal.q, signal.width) + 5e-4 * q
    drift = np.interp(q, signal.q, signal.drift)
    best = (-99.0, 1 / 100, 1 / 100, 0)
    for lattice, counts in enumerate(_line_counts()):
        for shift in _ZERO_SHIFTS:
            odds, in_plane, axial = _best_cell(q - shift * drift, error, counts, lattice < _CUBIC)
            best = max(best, (odds + 4 * (lattice < _CUBIC), in_plane, axial, lattice))
    odds, in_plane, axial, lattice = best
    a = np.sqrt((4 / 3 if LATTICES[lattice][0] == "h" else 1) / in_plane)
    return Indexed(odds, lattice, np.sort([a, a, a if lattice < _CUBIC else axial**-0.5]))


@cache
def _line_counts() -> Ints:
    """By lattice and l modulo 6, the number of lines up to each m."""
    h, k, n = np.mgrid[-35:36, -35:36, 0:31].reshape(3, -1)
    is_body, is_face = (h + k + n) % 2 == 0, ((h + k) % 2 == 0) & ((k + n) % 2 == 0)
    cubic, square, hexagonal = h * h + k * k + n * n, h * h + k * k, h * h + h * k + k * k
    rules = (
        *((cubic, 0 * n, allowed) for allowed in (True, is_body, is_face)),
        *((square, n, allowed) for allowed in (True, is_body)),
        *((hexagonal, n, allowed) for allowed in (True, (k - h + n) % 3 == 0)),
    )
    has_line = np.zeros((len(LATTICES), _PERIOD, _LARGEST_M), np.int64)
    for table, (m, layer, allowed) in zip(has_line, rules, strict=True):
        kept = allowed & (m < _LARGEST_M)
        table[layer[kept] % _PERIOD, m[kept]] = 1
    return np.pad(has_line.cumsum(axis=2), ((0, 0), (0, 0), (1, 0)))


@kernel
def _best_cell(
    q: Floats, error: Floats, counts: Ints, is_cubic: bool
) -> tuple[float, float, float]:
    """Its log-odds, A and C."""
    best = (-99.0, 1.0, 1.0)
    for in_plane, axial in _trial_cells(q[:_ANCHORS] ** 2, counts, is_cubic):
        odds = _log_odds(q, error, counts, in_plane, axial)
        if odds > best[0]:
            best = (odds, in_plane, axial)
    return best


@kernel
def _trial_cells(squares: Floats, counts: Ints, is_cubic: bool) -> list[tuple[float, float]]:
    """A and C for each way to index one peak, or two. A cubic C is so large that l is 0."""
    lines = [
        (m, n * n)
        for m in range(4 * _TRIED_M if is_cubic else _TRIED_M + 1)
        for n in range(1 if is_cubic else _TRIED_L + 1)
        if m + n and counts[n % _PERIOD, m + 1] > counts[n % _PERIOD, m]
    ]
    cells = [(square / m, 9.0) for square in squares for m, _ in lines if is_cubic]
    for one, other in np.ndindex(len(squares), len(squares)):
        if is_cubic or one >= other:
            continue
        for m, n in lines:
            for other_m, other_n in lines:
                determinant = m * other_n - other_m * n
                if determinant:
                    in_plane = (squares[one] * other_n - squares[other] * n) / determinant
                    axial = (squares[other] * m - squares[one] * other_m) / determinant
                    if min(in_plane, axial) > _LEAST_TERM and max(in_plane, axial) < _MOST_TERM:
                        cells.append((float(in_plane), float(axial)))
    return cells


@kernel
def _log_odds(q: Floats, error: Floats, counts: Ints, in_plane: float, axial: float) -> float:
    total = 0.0
    for peak in range(len(q)):
        nearest, below = 1.0, 0
        for layer in range(int(np.sqrt((q[peak] ** 2 + in_plane / 2) / axial)) + 1):
            rest = q[peak] ** 2 - axial * layer**2
            m, row = int(rest / in_plane + 0.5), counts[layer % _PERIOD]
            if m >= _LARGEST_M:
                return -99.0
            below += row[m + 1]
            if row[m + 1] > row[m]:
                nearest = min(nearest, abs(rest - m * in_plane) / (2 * q[peak]))
        chance = min(2.5 * error[peak] * 2.5 * max(below, 1) / q[peak], 1.0)
        total += np.log(0.05 + 0.95 * np.exp(-0.5 * (nearest / error[peak]) ** 2) / chance)
        if total < -2:
            return -99.0
    return total
