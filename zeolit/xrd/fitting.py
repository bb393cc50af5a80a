"""Fitting one phase's profile to a signal.

Patterns are compared as square roots above a floor of noise and of the phases already found. That
evens out counting noise, and keeps one strong peak from deciding.
"""

from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.jit import dot, kernel
from zeolit.xrd.library import Reflections
from zeolit.xrd.searching import STATE, ZERO, ZERO_SCATTER_DEGREES
from zeolit.xrd.signals import Signal

_REACH_WIDTHS = 2.0
_PEARSON = 4 * (np.sqrt(2) - 1)
_EDGE = 1 / (1 + _PEARSON * _REACH_WIDTHS**2) ** 2
_SMOOTH_Q = 0.016
# How far a reflection's own intensity may stray from the model's, as a factor.
_LATITUDE, _LOW_ANGLE_LATITUDE = 3.0, 5.0


class Target(NamedTuple):
    """A signal as it is compared."""

    floor: Floats
    root: Floats
    detail: Floats
    """`root` less its running mean, with unit length."""


class Shapes(NamedTuple):
    """Each reflection's peak of unit height, on the grid points `first` to `last`."""

    q: Floats
    first: Ints
    last: Ints
    values: Floats
    slopes: Floats
    """The change of `values` as the peak moves up in q."""


class Fit(NamedTuple):
    """A phase laid over a signal."""

    state: Floats
    q: Floats
    model: Floats
    """Each reflection's height by the structure, after a smooth correction and texture."""
    found: Floats
    """Its share of the signal, as in Le Bail's method."""
    plain_profile: Floats
    """With the structure's own intensities."""
    model_profile: Floats
    profile: Floats
    """With the heights that were found, as far as the model allows them."""


@kernel
def target_of(signal: Signal) -> Target:
    """The floor also holds a little of the tallest peak, for what no structure gets right."""
    floor = 2 * signal.noise + 1.5 * signal.known + 0.01 * signal.net.max()
    floor = np.where(signal.covered > 0, floor, 1e6)
    root = roots(signal.net, floor)
    return Target(floor, root, detail(root, signal.step))


@kernel
def roots(profile: Floats, floor: Floats) -> Floats:
    """√(profile + floor) − √floor."""
    return np.asarray(np.sqrt(profile + floor) - np.sqrt(floor))


@kernel
def detail(root: Floats, step: float) -> Floats:
    """Without the running mean, a pattern with peaks everywhere correlates with nothing."""
    half, count = int(_SMOOTH_Q / step), len(root)
    sums, result = np.zeros(count + 1), np.empty(count)
    for at in range(count):
        sums[at + 1] = sums[at] + root[at]
    for at in range(count):
        low, high = max(at - half, 0), min(at + half + 1, count)
        result[at] = root[at] - (sums[high] - sums[low]) / (high - low)
    return np.asarray(result / (np.sqrt(dot(result, result)) + 1e-30))


@kernel
def shapes_of(q: Floats, slopes: Floats, state: Floats, signal: Signal, split: float) -> Shapes:
    """Pearson VII peaks. With `split`, the relative distance of Kα2, each is a doublet."""
    count, points = len(q), len(signal.net)
    room = int((2 * _REACH_WIDTHS * signal.width[-1] + split) / signal.step) + 2
    places, first, last = np.empty(count), np.zeros(count, np.int64), np.zeros(count, np.int64)
    values, changes = np.empty((count, room)), np.empty((count, room))
    for line in range(count):
        stretch = 1.0
        for axis in range(ZERO):
            stretch += 2 * slopes[line, axis] * state[axis]
        place = q[line] * np.sqrt(max(stretch, 0.1))
        point = min(max(int((place - signal.start) / signal.step), 0), points - 1)
        places[line] = place = place + state[ZERO] * signal.drift[point]
        width = signal.width[point]
        low = int(np.ceil((place - _REACH_WIDTHS * width - signal.start) / signal.step))
        high = int((place * (1 + split) + _REACH_WIDTHS * width - signal.start) / signal.step) + 1
        first[line] = min(max(low, 0), points)
        last[line] = max(min(high, points, first[line] + room), first[line])
        offset = (signal.start + signal.step * first[line] - place) / width
        for at in range(last[line] - first[line]):
            values[line, at], changes[line, at] = _peak(offset + at * signal.step / width, width)
        for at in range((last[line] - first[line]) * (split > 0)):
            value, change = _peak(offset + (at * signal.step - split * place) / width, width)
            values[line, at] += value / 2
            changes[line, at] += change / 2
    return Shapes(places, first, last, values, changes)


@kernel
def _peak(x: float, width: float) -> tuple[float, float]:
    base = 1 / (1 + _PEARSON * x * x)
    return max(base * base - _EDGE, 0.0), 4 * _PEARSON * x * base * base * base / width


@kernel
def drawn(shapes: Shapes, heights: Floats, points: int) -> Floats:
    """The sum of the peaks."""
    profile = np.zeros(points)
    for line in range(len(heights)):
        own, height = profile[shapes.first[line] : shapes.last[line]], heights[line]
        for at in range(len(own)):
            own[at] += height * shapes.values[line, at]
    return profile


@kernel
def _scale(profile: Floats, signal: Signal, target: Target) -> float:
    """The factor that fits the square roots best."""
    both = own = 1e-30
    for at in range(len(profile)):
        weight = signal.covered[at] / (1 + signal.known[at] / (target.floor[at] - signal.known[at]))
        both += weight * np.sqrt(profile[at] * signal.net[at])
        own += weight * profile[at]
    return (both / own) ** 2


@kernel
def correlation(profile: Floats, signal: Signal, target: Target) -> float:
    """Of a profile on the signal's scale."""
    return dot(detail(roots(profile, target.floor), signal.step), target.detail)


@kernel
def best_filling(
    lines: Reflections, phase: int, state: Floats, signal: Signal, target: Target
) -> tuple[float, int]:
    """The highest correlation among the fillings of the pores, and the filling that has it."""
    own = slice(lines.starts[phase], lines.starts[phase + 1])
    shapes = shapes_of(lines.q[own], lines.slopes[own], state, signal, 0.0)
    best, chosen = -1.0, 0
    for filling in range(len(lines.intensity)):
        profile = drawn(shapes, lines.intensity[filling][own], len(signal.net))
        found = correlation(profile * _scale(profile, signal, target), signal, target)
        if found > best + 0.02 * (filling > 0):
            best, chosen = found, filling
    return best, chosen


@kernel
def fit(
    lines: Reflections,
    phase: int,
    filling: int,
    start: Floats,
    signal: Signal,
    target: Target,
    split: float,
    rounds: int,
) -> Fit:
    """Refine the intensities, and the cell and zero shift, in turn."""
    own = slice(lines.starts[phase], lines.starts[phase + 1])
    q, slopes, points = lines.q[own], lines.slopes[own], len(signal.net)
    state, plain = start.copy(), lines.intensity[filling][own]
    shapes = shapes_of(q, slopes, state, signal, split)
    model = plain * _scale(drawn(shapes, plain, points), signal, target)
    heights = found = model
    for turn in range(rounds):
        if turn:
            state += _step(shapes, slopes, heights, state, lines.scatter[phase], signal, target)
            shapes = shapes_of(q, slopes, state, signal, split)
        found, floors = _shares(shapes, heights, signal, target)
        model = _corrected(plain, model, found, floors, q, slopes, lines.strain_counts[phase])
        latitude = _LATITUDE + _LOW_ANGLE_LATITUDE * np.exp(-((q / 0.14) ** 2))
        heights = np.minimum(np.maximum(found, 0.02 * model), latitude * model)
    unfitted = drawn(shapes, plain, points)
    unfitted *= _scale(unfitted, signal, target)
    modelled, profile = drawn(shapes, model, points), drawn(shapes, heights, points)
    return Fit(state, shapes.q, model, found, unfitted, modelled, profile)


@kernel
def _shares(
    shapes: Shapes, heights: Floats, signal: Signal, target: Target
) -> tuple[Floats, Floats]:
    """Each reflection's share of the signal, and the floor under it."""
    profile = drawn(shapes, heights, len(signal.net))
    # Under a phase that is already found, the signal says little either way.
    doubt = 0.3 * signal.known + 1e3 * (1 - signal.covered) + 1e-9
    ratio = (signal.net + doubt) / (profile + doubt)
    found, floors = heights.copy(), np.full(len(heights), 1e6)
    for line in range(len(heights)):
        total = weights = 0.0
        for at in range(shapes.last[line] - shapes.first[line]):
            weight = shapes.values[line, at] ** 2
            total += weight * ratio[shapes.first[line] + at]
            weights += weight
        if weights > 1:
            found[line] *= total / weights
            floors[line] = target.floor[(shapes.first[line] + shapes.last[line]) // 2]
    return found, floors


@kernel
def _corrected(
    plain: Floats,
    model: Floats,
    found: Floats,
    floors: Floats,
    q: Floats,
    slopes: Floats,
    strains: int,
) -> Floats:
    """The intensities times a smooth function of q and of direction, fitted in logarithms.

    It stands for displacement, slits, what is in the pores, and preferred orientation.
    """
    terms = np.empty((len(q), 2 + strains))
    normal, right = np.zeros((2 + strains, 2 + strains)), np.zeros(2 + strains)
    total = 0.0
    for line in range(len(q)):
        row = terms[line]
        row[0], row[1], row[2] = 1.0, np.log(q[line] / 0.28), np.exp(-((q[line] / 0.13) ** 2))
        for axis in range(1, strains):
            row[2 + axis] = slopes[line, axis]
        size = np.sqrt((model[line] + 0.1 * floors[line]) * (found[line] + 0.1 * floors[line]))
        weight = np.sqrt(size) * (model[line] / (model[line] + floors[line]))
        excess = np.log((found[line] + 0.1 * model[line] + 1e-30) / (1.1 * plain[line] + 1e-30))
        total += weight
        _accumulate(normal, right, row, weight, excess)
    for axis in range(2 + strains):
        normal[axis, axis] += 1e-30 + (axis > 0) * 0.02 * total
    factors = _solved(normal, right)
    result = np.empty(len(q))
    for line in range(len(q)):
        result[line] = plain[line] * np.exp(dot(terms[line], factors))
    return result


@kernel
def _step(
    shapes: Shapes,
    slopes: Floats,
    heights: Floats,
    state: Floats,
    scatter: float,
    signal: Signal,
    target: Target,
) -> Floats:
    """A Gauss–Newton step of the strains and the zero shift, with their priors."""
    profile = drawn(shapes, heights, len(signal.net))
    changes = np.zeros((len(profile), STATE))
    for line in range(len(heights)):
        for at in range(shapes.last[line] - shapes.first[line]):
            point, change = shapes.first[line] + at, heights[line] * shapes.slopes[line, at]
            for axis in range(ZERO):
                changes[point, axis] += change * shapes.q[line] * slopes[line, axis]
            changes[point, ZERO] += change * signal.drift[point]
    normal, right, misfit = np.zeros((STATE, STATE)), np.zeros(STATE), 1e-30
    for point in range(len(profile)):
        residual = signal.net[point] - profile[point]
        weight = 1 / (profile[point] + signal.net[point] + 2 * target.floor[point])
        misfit += weight * min(residual**2, profile[point] ** 2)
        _accumulate(normal, right, changes[point], weight, residual)
    for axis in range(STATE):
        prior = 0.02 * misfit / (ZERO_SCATTER_DEGREES if axis == ZERO else scatter) ** 2
        normal[axis, axis] += prior
        right[axis] -= prior * state[axis]
    return _solved(normal, right)


@kernel
def _accumulate(normal: Floats, right: Floats, row: Floats, weight: float, value: float) -> None:
    for axis in range(len(row)):
        right[axis] += weight * row[axis] * value
        for other in range(len(row)):
            normal[axis, other] += weight * row[axis] * row[other]


@kernel
def _solved(normal: Floats, right: Floats) -> Floats:
    """In place, for a positive definite matrix. numba takes many seconds to compile `solve`."""
    for pivot in range(len(right)):
        for row in range(len(right)):
            if row != pivot:
                factor = normal[row, pivot] / normal[pivot, pivot]
                right[row] -= factor * right[pivot]
                for column in range(len(right)):
                    normal[row, column] -= factor * normal[pivot, column]
    for row in range(len(right)):
        right[row] /= normal[row, row]
    return right
