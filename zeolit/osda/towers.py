"""Networks of two towers. One turns a molecule into a vector, the other a framework's pores, and
the product of the two is the prediction.

A framework of the table adds a vector of its own, for what its pores don't explain. That vector is
often hidden in training, so that the pores alone can stand for a framework that is new. All pairs
of a batch are one matrix product, so 100,000 energies train in seconds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.osda.learning import Adam, Weights, sigmoid, standardised

_WIDTH, _BATCH, _EPOCHS, _STEPS = 128, 64, 100, (1200, 8000)
_RATE, _DECAY, _WARM_UP = 4e-3, 1.0, 50
_NOISE, _OWN_SHOWN, _PORE_GAIN = 0.15, 0.8, 0.2
NEW = -1
"""In place of a framework's index, for one that the table lacks."""


@dataclass(frozen=True, eq=False)
class Towers:
    """An ensemble. The first axis of each layer is the member, and its last row the bias."""

    molecule_scale: Floats
    pore_scale: Floats
    target_scale: Floats
    """The mean and the standard deviation."""
    molecule_1: Weights
    molecule_2: Weights
    pore_1: Weights
    pore_2: Weights
    own: Weights

    def framework_vectors(self, pores: Floats, indices: Ints) -> Floats:
        """For `predict`: by member, unit and framework."""
        _, _, first, second, own = self._layers
        vectors = _tower(standardised(pores, self.pore_scale), first, second)[1] * _PORE_GAIN
        return np.asarray(vectors + own[:, indices] * (indices != NEW)[:, None]).swapaxes(1, 2)

    def predict(self, features: Floats, frameworks: Floats) -> Floats:
        """By member, molecule and framework. Features past those it was trained on are ignored."""
        inputs = standardised(features[:, : self.molecule_scale.shape[1]], self.molecule_scale)
        vectors = _molecule_vectors(_tower(inputs, *self._layers[:2])[1])
        return np.asarray(self.target_scale[0] + self.target_scale[1] * (vectors @ frameworks))

    @cached_property
    def _layers(self) -> list[Floats]:
        return [getattr(self, field.name).astype(float) for field in fields(self)[3:]]

    @classmethod
    def join(cls, parts: Sequence["Towers"]) -> "Towers":
        """The members of all parts, which have the same scales."""
        arrays = [[getattr(part, field.name) for part in parts] for field in fields(cls)]
        return cls(*(same[0] for same in arrays[:3]), *map(np.concatenate, arrays[3:]))


@dataclass(frozen=True, eq=False)
class Lesson:
    """What one member learns from."""

    features: Floats
    pores: Floats
    """NaN for a framework with no structure."""
    targets: Floats
    """By molecule and framework. NaN is not learnt from."""
    weights: Floats
    """Of each molecule."""
    scales: tuple[Floats, Floats, Floats]
    seed: tuple[int, ...]
    is_yes_or_no: bool = False
    """If so, the prediction is the log of the odds."""


def fit_member(lesson: Lesson) -> Towers:
    """An ensemble of one. Noise on the inputs and weight decay keep it smooth."""
    random = np.random.default_rng(lesson.seed)
    rows = np.isfinite(lesson.targets).any(axis=1)
    molecule_scale, pore_scale, (mean, spread) = lesson.scales
    features = standardised(lesson.features[rows], molecule_scale).astype(np.float32)
    pores = standardised(lesson.pores, pore_scale).astype(np.float32)
    targets = np.nan_to_num((lesson.targets[rows] - mean) / spread).astype(np.float32)
    weights = (np.isfinite(lesson.targets) * lesson.weights[:, None])[rows].astype(np.float32)
    shown = np.where(np.isfinite(lesson.pores).all(axis=1), _OWN_SHOWN, 1)[:, None]

    sizes = features.shape[1], _WIDTH, pores.shape[1], _WIDTH
    layers = [random.standard_normal((n + 1, _WIDTH), np.float32) / n**0.5 for n in sizes]
    layers[3] *= 0.1
    own = np.zeros((len(pores), _WIDTH), np.float32)
    optimiser = Adam([*layers, own], _DECAY)
    steps = int(np.clip(_EPOCHS * len(features) // _BATCH, *_STEPS))
    for step in range(1, steps + 1):
        batch = random.integers(len(features), size=_BATCH)
        guests, hosts = (
            x + _NOISE * random.standard_normal(x.shape, np.float32)
            for x in (features[batch], pores)
        )
        has_own = random.random(shown.shape) < shown
        guest_hidden, guest_out = _tower(guests, *layers[:2])
        host_hidden, host_out = _tower(hosts, *layers[2:])
        left, right = _molecule_vectors(guest_out), host_out * _PORE_GAIN + own * has_own
        output = sigmoid(left @ right.T) if lesson.is_yes_or_no else left @ right.T
        error = (output - targets[batch]) * weights[batch]
        to_left, to_right = (error @ right) * (guest_out > 0), error.T @ left
        to_left[:, 0] = 0
        gradients = [
            *_gradients(guests, guest_hidden, layers[1], to_left),
            *_gradients(hosts, host_hidden, layers[3], to_right),
            to_right * has_own,
        ]
        optimiser.step(gradients, _RATE * min(step / _WARM_UP, 1.01 - step / steps))
    return Towers(*lesson.scales, *(x[None].astype(np.float16) for x in (*layers, own)))


def _tower(inputs: Weights, first: Weights, second: Weights) -> tuple[Weights, Weights]:
    """The hidden units, and the output."""
    hidden = np.maximum(inputs @ first[..., :-1, :] + first[..., -1:, :], 0)
    return hidden, hidden @ second[..., :-1, :] + second[..., -1:, :]


def _molecule_vectors(output: Weights) -> Weights:
    """The first unit is constant, and so carries each framework's mean."""
    vectors: Weights = np.maximum(output, 0)
    vectors[..., 0] = 1
    return vectors


def _gradients(inputs: Weights, hidden: Weights, second: Weights, error: Weights) -> list[Weights]:
    back = (error @ second[:-1].T) * (hidden > 0)
    return [np.vstack((x.T @ e, e.sum(axis=0))) for x, e in ((inputs, back), (hidden, error))]
