"""Finding each phase's cell from the peaks, by a beam search.

A hypothesis is a Gaussian belief about the strains and the zero shift. The phase's strongest
reflections are taken in turn, and each is either missed or paired with a peak, which narrows the
belief as in a Kalman filter. The score is the log-odds against peaks that lie there by chance, so
a cell with more freedom pays for it.
"""

from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.jit import kernel
from zeolit.xrd.library import MOST_STRAINS, Reflections
from zeolit.xrd.signals import Peaks, Signal

ZERO = MOST_STRAINS
"""Where the zero shift stands in a state, after the strains."""
STATE = ZERO + 1
ZERO_SCATTER_DEGREES = 0.12
KEPT = 3
_GUIDES = 22
_BEAM_PER_STRAIN = 8
_GATE = 3.2
_HOPELESS = 7.0


class Beam(NamedTuple):
    """A row for each hypothesis."""

    score: Floats
    state: Floats
    covariance: Floats
    scale: Floats
    """The mean and variance of the logarithm of the phase's intensity scale."""
    used: Ints
    """A bit for each peak that is paired."""


def search(lines: Reflections, signal: Signal, peaks: Peaks, phases: Ints) -> tuple[Floats, Floats]:
    """The best few states of each of the phases, and their log-odds."""
    order = np.argsort(peaks.q)
    q, logs = peaks.q[order], np.log(peaks.height[order])
    # How densely peaks of about this height lie around each peak.
    near = np.exp(-0.5 * (((q - q[:, None]) / 0.07) ** 2 + ((logs - logs[:, None]) / 0.8) ** 2))
    clutter = np.log(near.sum(axis=1) / (2 * np.pi * 0.07 * 0.8))
    hidden = np.log(0.7 * signal.net + signal.known + 4 * signal.noise + peaks.height[-1] / 2)
    hidden[signal.covered == 0] = 10
    return _search(lines, signal, np.array([q, logs, clutter]), hidden, phases)


@kernel
def _search(
    lines: Reflections, signal: Signal, peaks: Floats, hidden: Floats, phases: Ints
) -> tuple[Floats, Floats]:
    states, scores = np.zeros((len(phases), KEPT, STATE)), np.full((len(phases), KEPT), -np.inf)
    room = _BEAM_PER_STRAIN * MOST_STRAINS
    beam, spare = _beam(room), _beam(room)
    children, slope = np.empty((room * (peaks.shape[1] + 1), 3)), np.zeros(STATE)
    stop = signal.start + signal.step * (len(signal.net) - 1)
    for row, phase in enumerate(phases):
        _begin(beam, lines.strain_counts[phase], lines.scatter[phase], peaks[1].max())
        alive, tried, top = 1, 0, np.nan
        for line in lines.guides[lines.starts[phase] : lines.starts[phase + 1]]:
            if not 1.02 * signal.start < lines.q[line] < 0.99 * stop:
                continue
            top = lines.log_intensity[line] if tried == 0 else top
            point = int((lines.q[line] - signal.start) / signal.step)
            for axis in range(ZERO):
                slope[axis] = lines.q[line] * lines.slopes[line, axis]
            slope[ZERO] = signal.drift[point]
            error = (0.17 * signal.width[point]) ** 2 + (4e-4 * lines.q[line]) ** 2
            expected = (
                lines.q[line],
                error,
                lines.log_intensity[line] - top,
                lines.log_variance[line],
            )
            count = _branch(beam, alive, slope, expected, peaks, signal, hidden, children)
            width = _BEAM_PER_STRAIN * lines.strain_counts[phase]
            alive = _advance(beam, spare, children[:count], width, slope, expected, peaks)
            beam, spare, tried = spare, beam, tried + 1
            if tried == _GUIDES or (tried > 5 and beam.score[0] < -_HOPELESS):
                break
        _keep_distinct(beam, alive, 2 * signal.width[0], states[row], scores[row])
    return states, scores


@kernel
def _beam(room: int) -> Beam:
    return Beam(
        np.zeros(room),
        np.zeros((room, STATE)),
        np.zeros((room, STATE, STATE)),
        np.zeros((room, 2)),
        np.zeros(room, np.int64),
    )


@kernel
def _begin(beam: Beam, strains: int, scatter: float, tallest: float) -> None:
    beam.score[0], beam.used[0] = 0.0, 0
    beam.scale[0, 0], beam.scale[0, 1] = tallest - 0.5, 0.8
    beam.state[0, :], beam.covariance[0, :, :] = 0.0, 0.0
    for axis in range(strains):
        beam.covariance[0, axis, axis] = scatter**2
    beam.covariance[0, ZERO, ZERO] = ZERO_SCATTER_DEGREES**2


@kernel
def _predict(beam: Beam, parent: int, slope: Floats, gain: Floats) -> tuple[float, float]:
    """The reflection's shift and its variance. `gain` receives its covariance with the state."""
    shift = variance = 0.0
    for axis in range(STATE):
        total = 0.0
        for other in range(STATE):
            total += beam.covariance[parent, axis, other] * slope[other]
        gain[axis] = total
        shift += slope[axis] * beam.state[parent, axis]
        variance += slope[axis] * total
    return shift, variance


@kernel
def _branch(
    beam: Beam,
    alive: int,
    slope: Floats,
    expected: tuple[float, float, float, float],
    peaks: Floats,
    signal: Signal,
    hidden: Floats,
    children: Floats,
) -> int:
    """Write each child as its score, its parent and its peak, or -1 for a miss."""
    q, error, log_intensity, log_variance = expected
    count, gain = 0, np.empty(STATE)
    for parent in range(alive):
        shift, variance = _predict(beam, parent, slope, gain)
        place, variance = q + shift, variance + error
        height, spread = beam.scale[parent, 0] + log_intensity, beam.scale[parent, 1] + log_variance
        point = min(max(int((place - signal.start) / signal.step + 0.5), 0), len(hidden) - 1)
        missed = 0.06 + 0.94 / (1 + np.exp(1.7 * (height - hidden[point]) / np.sqrt(spread)))
        children[count, 0] = beam.score[parent] + np.log(missed)
        children[count, 1], children[count, 2] = parent, -1
        count += 1
        base = beam.score[parent] + np.log(0.8 / (2 * np.pi * np.sqrt(variance * spread)))
        reach = _GATE * np.sqrt(variance)
        for peak in range(np.searchsorted(peaks[0], place - reach), peaks.shape[1]):
            if peaks[0, peak] > place + reach:
                break
            if not beam.used[parent] >> peak & 1:
                odd = (peaks[1, peak] - height) ** 2 / spread
                misfit = (peaks[0, peak] - place) ** 2 / variance + min(odd, 2 + odd / 2)
                children[count, 0] = base - misfit / 2 - peaks[2, peak]
                children[count, 1], children[count, 2] = parent, peak
                count += 1
    return count


@kernel
def _advance(
    beam: Beam,
    following: Beam,
    children: Floats,
    width: int,
    slope: Floats,
    expected: tuple[float, float, float, float],
    peaks: Floats,
) -> int:
    """Make hypotheses of the best children, best first, and return their number."""
    q, error, log_intensity, log_variance = expected
    order, gain = np.argsort(-children[:, 0])[:width], np.empty(STATE)
    for row, child in enumerate(order):
        if children[child, 0] < children[order[0], 0] - _HOPELESS:
            return row
        parent, peak = int(children[child, 1]), int(children[child, 2])
        shift, variance = _predict(beam, parent, slope, gain)
        is_paired = peak >= 0
        weight = is_paired / (variance + error)
        for axis in range(STATE):
            pull = gain[axis] * weight
            following.state[row, axis] = beam.state[parent, axis] + pull * (
                peaks[0, peak] - q - shift
            )
            for other in range(STATE):
                following.covariance[row, axis, other] = (
                    beam.covariance[parent, axis, other] - pull * gain[other]
                )
        mean, spread = beam.scale[parent, 0], beam.scale[parent, 1]
        pull = is_paired * spread / (spread + log_variance)
        following.scale[row, 0] = mean + pull * (peaks[1, peak] - mean - log_intensity)
        following.scale[row, 1] = spread * (1 - pull) + 0.01
        following.score[row] = children[child, 0]
        following.used[row] = beam.used[parent] | (1 << peak if is_paired else 0)
    return len(order)


@kernel
def _keep_distinct(beam: Beam, alive: int, apart: float, states: Floats, scores: Floats) -> None:
    kept = 0
    for row in range(alive):
        is_new = True
        for earlier in range(kept):
            distance = 0.0
            for axis in range(ZERO):
                distance += (beam.state[row, axis] - states[earlier, axis]) ** 2
            is_new = is_new and distance > apart**2
        if is_new and kept < KEPT:
            for axis in range(STATE):
                states[kept, axis] = beam.state[row, axis]
            scores[kept] = beam.score[row]
            kept += 1
