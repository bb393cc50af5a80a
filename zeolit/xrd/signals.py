"""From a measured pattern to what is compared: background removed, on an even grid of q."""

from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.errors import needs_extra
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.phases import Q_MAX
from zeolit.xrd.radiation import to_q, to_two_theta

Q_MIN = 0.025
MOST_PEAKS = 62
_FINE_STEP = 2e-4
_NARROWEST_RANGE = 0.1
# Matching needs no finer a width than this, which is 0.15° for Cu Kα, and it hides the doublet.
SMALLEST_WIDTH = 0.0017
_WIDEST = 0.012
_POINTS_PER_WIDTH = 5
_SIGMAS_PER_WIDTH = 2.355
_SIGNIFICANT = 4.5


class Signal(NamedTuple):
    """Arrays on the grid `start + step * n`. The tallest peak is 1."""

    start: float
    step: float
    net: Floats
    noise: Floats
    known: Floats
    """What phases that are already found contribute. It is no part of `net`."""
    covered: Floats
    """0 in a gap of the scan, and otherwise 1."""
    width: Floats
    """The full width of a peak at half its height."""
    drift: Floats
    """How q moves for a zero shift of 1°."""

    @property
    def q(self) -> Floats:
        """The grid."""
        return self.start + self.step * np.arange(len(self.net))

    def without(self, profile: Floats) -> "Signal":
        """What is left once a phase is taken out."""
        return self._replace(net=np.maximum(self.net - profile, 0), known=self.known + profile)


class Prepared(NamedTuple):
    """A pattern at one wavelength, ready for matching."""

    signal: Signal
    sharp: Signal
    """At the resolution of the measurement, for refining a cell."""
    background: Floats
    """On the grid of `sharp`, in the pattern's units."""
    scale: float
    """The pattern's units for 1 in a signal."""


class Peaks(NamedTuple):
    """Tallest first."""

    q: Floats
    height: Floats


def prepare(pattern: Pattern, wavelength: float) -> Prepared:
    """Rebin, take off the background, and measure the noise and the peaks' width."""
    raw_q = to_q(pattern.two_theta, wavelength)
    start, stop = max(raw_q[0], Q_MIN), min(raw_q[-1], Q_MAX - 0.015)
    if stop - start < _NARROWEST_RANGE:
        low, high = to_two_theta(np.array([0.06, 0.4]), wavelength)
        raise PatternError(
            f"{pattern.name}: {pattern.two_theta[0]:g} to {pattern.two_theta[-1]:g}° is too little "
            f"of the useful range, which is about {low:.0f} to {high:.0f}° at {wavelength:.4g} Å"
        )
    q = np.arange(start, stop, _FINE_STEP)
    unit = np.abs(pattern.intensity).max() or 1.0
    counts = _rebinned(raw_q, pattern.intensity / unit, q)
    gaps = np.diff(raw_q)
    spacing = gaps[np.clip(np.searchsorted(raw_q, q) - 1, 0, len(gaps) - 1)]
    covered = (spacing < max(6 * np.median(spacing), 0.003)).astype(float)
    scatter = _point_noise(raw_q, pattern.intensity / unit, q)
    drift = np.radians(np.sqrt(1 - (q * wavelength / 2) ** 2)) / wavelength

    def smoothed(background: Floats, blur: float, width: Floats) -> Signal:
        sigma = blur / _SIGMAS_PER_WIDTH
        noise = scatter * np.sqrt(np.minimum(_blurred(spacing, 0.01) / (3.54 * sigma), 1))
        net = _blurred(counts - background, blur) * covered
        noise = np.maximum(noise, 1e-3 * net.max()) + 1e-9
        return Signal(start, _FINE_STEP, net, noise, 0 * q, covered, width, drift)

    background = _background(counts, scatter, 0.002, 0.018)
    width = _peak_width(smoothed(background, 0.001, q), 0.001)
    usual = float(np.median(width))
    background = _background(counts, scatter, max(usual, 0.001), np.clip(5 * usual, 0.009, 0.03))
    blur = max(0.6 * usual, np.sqrt(max(SMALLEST_WIDTH**2 - usual**2, 0)))
    signal = smoothed(background, blur, np.hypot(width, blur))
    blur = max(0.4 * usual, 4e-4)
    sharp = smoothed(background, blur, np.hypot(width, blur))
    scale = max(signal.net.max(), 1e-9)
    return Prepared(
        _scaled(signal, scale, max(int(signal.width.min() / _POINTS_PER_WIDTH / _FINE_STEP), 1)),
        _scaled(sharp, scale, 1),
        background * unit,
        scale * unit,
    )


def _scaled(signal: Signal, scale: float, every: int) -> Signal:
    net, noise = np.maximum(signal.net, 0) / scale, signal.noise / scale
    arrays = (np.ascontiguousarray(x[::every]) for x in (net, noise, *signal[4:]))
    return Signal(float(signal.start), signal.step * every, *arrays)


def _rebinned(raw_q: Floats, counts: Floats, q: Floats) -> Floats:
    """The mean over each bin of the line through the points, however they are spaced."""
    edges = np.clip(np.append(q - _FINE_STEP / 2, q[-1] + _FINE_STEP / 2), raw_q[0], raw_q[-1])
    knots = np.union1d(raw_q, edges)
    values = np.interp(knots, raw_q, counts)
    area = np.append(0, np.cumsum(np.diff(knots) * (values[1:] + values[:-1]) / 2))
    return np.asarray(np.diff(np.interp(edges, knots, area)) / np.diff(edges))


def _blurred(values: Floats, width: float) -> Floats:
    from scipy.ndimage import gaussian_filter1d

    sigma = width / _SIGMAS_PER_WIDTH / _FINE_STEP
    return np.asarray(gaussian_filter1d(values, sigma, mode="nearest"))


def _point_noise(raw_q: Floats, counts: Floats, q: Floats) -> Floats:
    """From second differences. They skip a point, as many detectors correlate neighbours."""
    rough = np.abs(counts[2:-2] - (counts[:-4] + counts[4:]) / 2) / np.sqrt(1.5)
    size = max(len(rough) // 24, 40)
    blocks = len(rough) // size
    places = raw_q[2:-2][: blocks * size].reshape(blocks, size).mean(axis=1)
    # The mean of the smaller three quarters of |normal| is 0.515 σ, and peaks are in the rest.
    smaller = np.sort(rough[: blocks * size].reshape(blocks, size))[:, : 3 * size // 4]
    return np.asarray(np.interp(q, places, smaller.mean(axis=1) / 0.515))


def _background(counts: Floats, scatter: Floats, blur: float, reach: float) -> Floats:
    """SNIP clips what is narrower than `reach`. It runs under the noise, so it is lifted again."""
    with needs_extra("xrd", "Removing the background"):
        from pybaselines import Baseline

    every = max(int(blur / 3 / _FINE_STEP), 1)
    points = np.arange(len(counts))
    smooth = _blurred(counts, blur)[::every]
    window = min(int(reach / _FINE_STEP / every), (len(smooth) - 1) // 2)
    fitter = Baseline(check_finite=False)
    lowest = fitter.snip(smooth, window, decreasing=True, pad_kwargs={"extrapolate_window": 8})[0]
    above = np.interp(points, points[::every], smooth - lowest)
    lowest = np.interp(points, points[::every], lowest)
    relative = above / (scatter + 1e-12)
    quiet = relative[relative < 1.5]
    return np.asarray(lowest + scatter * (np.quantile(quiet, 0.4) if len(quiet) else 0))


def _peak_width(signal: Signal, blur: float) -> Floats:
    """From the most prominent peaks, leaning to the narrower, since some are several."""
    from scipy.signal import find_peaks as local_maxima
    from scipy.signal import peak_widths

    places, found = local_maxima(signal.net, prominence=2 * _SIGNIFICANT * signal.noise)
    growth = np.hypot(1, signal.q / 0.5)
    if not len(places):
        return np.asarray(2 * SMALLEST_WIDTH * growth)
    best = np.argsort(-found["prominences"])[:12]
    best = best[found["prominences"][best] > 0.1 * found["prominences"][best[:3]].min()]
    widths = peak_widths(signal.net, places[best])[0] * _FINE_STEP
    own = np.sqrt(np.maximum(widths**2 - blur**2, 3e-4**2)) / growth[places[best]]
    return np.asarray(min(np.quantile(own, 0.45), _WIDEST) * growth)


def significant_peaks(signal: Signal, most: int | None = MOST_PEAKS) -> Peaks:
    """Maxima that stand out from the noise, and from the misfit of the phases already found."""
    from scipy.signal import find_peaks as local_maxima

    least = _SIGNIFICANT * signal.noise + 0.1 * signal.known
    places = local_maxima(signal.net, height=least, prominence=0.6 * least)[0]
    places = places[np.argsort(-signal.net[places], kind="stable")[:most]]
    before, top, after = (signal.net[places + offset] for offset in (-1, 0, 1))
    vertex = (before - after) / (2 * (before - 2 * top + after) - 1e-12)
    return Peaks(signal.start + signal.step * (places + vertex), top)
