"""The phases that might be in a signal, each fitted, with the evidence for it."""

from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.xrd.fitting import Fit, Target, best_filling, correlation, fit, roots, target_of
from zeolit.xrd.library import Library, Reflections
from zeolit.xrd.searching import ZERO, search
from zeolit.xrd.signals import Peaks, Signal, significant_peaks

FEWEST_PEAKS = 2
_LOOKED_AT = 70
_BY_ODDS, _BY_CORRELATION = 8, 14
_ROUNDS = 5


class Trial(NamedTuple):
    """One phase of a library, fitted."""

    phase: int
    filling: int
    fit: Fit
    correlation: float
    evidence: Floats


def trials(library: Library, lines: Reflections, signal: Signal, phases: Ints) -> list[Trial]:
    """Search all the phases, look at the profiles of the likelier, and fit the best of those."""
    peaks = significant_peaks(signal)
    if len(peaks.q) < FEWEST_PEAKS or not len(phases):
        return []
    target = target_of(signal)
    states, odds = search(lines, signal, peaks, phases)
    by_odds = np.argsort(-odds[:, 0], kind="stable")[:_LOOKED_AT]
    looks = {}
    for rank, row in enumerate(by_odds):
        likely = np.flatnonzero(odds[row] > odds[row, 0] - (5 if rank < 20 else 1.5))
        looks[row] = max(
            (*best_filling(lines, phases[row], states[row, n], signal, target), n) for n in likely
        )
    by_correlation = sorted(looks, key=lambda row: -looks[row][0])
    context = _context(signal, peaks)
    found = []
    for row in dict.fromkeys([*by_correlation[:_BY_CORRELATION], *by_odds[:_BY_ODDS]]):
        phase, (_, filling, n) = int(phases[row]), looks[row]
        fitted = fit(lines, phase, filling, states[row, n], signal, target, 0.0, _ROUNDS)
        agreement = _agreement(fitted, signal, target, peaks)
        nature = _nature(library, phase, filling, fitted.state, odds[row, n])
        evidence = np.array([*agreement, *nature, *context])
        found.append(Trial(phase, filling, fitted, agreement[0], evidence))
    return found


def _agreement(fitted: Fit, signal: Signal, target: Target, peaks: Peaks) -> list[float]:
    """How well the fit explains the signal, and how much of the fit is there in the signal."""
    profiles = fitted.model_profile, fitted.plain_profile, fitted.profile
    correlations = [correlation(profile, signal, target) for profile in profiles]
    seen = target.root
    model, free = roots(fitted.model_profile, target.floor), roots(fitted.profile, target.floor)
    unexplained = _share(np.maximum(seen - free, 0) ** 2, seen**2)
    absent = _share(np.maximum(model - seen, 0) ** 2, model**2)
    # Only where the phase has peaks, so that another phase doesn't count against it.
    local = _share(model * (seen - model) ** 2, model**3)
    misshapen = _share(free * (seen - free) ** 2, free**3)
    crowded = float(np.mean(model > 0.15 * model.max()))

    points = np.rint((peaks.q - signal.start) / signal.step).astype(int)
    is_indexed = fitted.profile[points] > 0.4 * peaks.height
    weights = np.sqrt(peaks.height)
    strong = np.flatnonzero(peaks.height > 0.08 * peaks.height[0])
    lowest = strong[np.argsort(peaks.q[strong])[:5]]

    inside = np.flatnonzero((fitted.q > signal.start) & (fitted.q < signal.q[-1]))
    top = inside[np.argsort(-fitted.model[inside])[:15]]
    floors = np.interp(fitted.q[top], signal.q, target.floor)
    ratios = np.log((fitted.found[top] + floors / 2) / (fitted.model[top] + floors / 2))
    clear = fitted.model[top] / (fitted.model[top] + floors)
    off_peak = np.abs(fitted.q[top, None] - peaks.q).min(axis=1) / signal.width.mean()
    return [
        *correlations,
        *np.log(1.02 - np.array(correlations)),
        *np.log(np.array([unexplained, absent, local, misshapen, crowded]) + 0.01),
        _share(weights * is_indexed, weights),
        float(is_indexed[:5].mean()),
        _share((weights * is_indexed)[lowest], weights[lowest]),
        np.log1p(is_indexed.sum()),
        np.sqrt(_share(clear * ratios**2, clear)),
        float((clear * ratios).min(initial=0)),
        _share(clear * np.exp(-((off_peak / 0.3) ** 2)), clear),
        np.log1p(clear.sum()),
    ]


def _nature(library: Library, index: int, filling: int, state: Floats, odds: float) -> list[float]:
    """How far the phase had to be bent."""
    phase = library.phases[index]
    strain = state[:ZERO] / phase.scatter
    return [
        np.arcsinh(odds / 5),
        min(abs(strain[0]), 5),
        min(float(np.linalg.norm(strain[1:])), 5),
        min(abs(state[ZERO]), 0.6),
        np.log(len(phase.strains)),
        phase.kind == "dense",
        filling > 0,
    ]


def _context(signal: Signal, peaks: Peaks) -> list[float]:
    """How much the signal can tell."""
    return [
        np.log(signal.width.mean()),
        np.log(len(peaks.q)),
        np.log(peaks.height[0] / np.median(signal.noise)),
        np.log(_share(signal.net, signal.net + signal.known) + 0.01),
        np.log(peaks.height[0] / (signal.net + signal.known).max()),
        float(signal.known.any()),
        signal.step * len(signal.net),
    ]


def _share(part: Floats, whole: Floats) -> float:
    return float(part.sum() / (whole.sum() + 1e-30))
