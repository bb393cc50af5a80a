"""What the two kinds of network share: standardising their inputs, and the Adam optimiser."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zeolit.arrays import Floats

Weights = NDArray[Any]
"""Single precision in training, and half in a model."""

_MOST_DEVIATIONS = 5.0


def scaling(rows: Floats) -> Floats:
    """The centre and the factor of each column. One that never varies is switched off."""
    known = rows[np.isfinite(rows).all(axis=1)]
    if len(known) == 0:
        return np.zeros((2, rows.shape[1]))
    spread = known.std(axis=0)
    return np.array([known.mean(axis=0), np.where(spread > 1e-9, 1 / spread.clip(1e-9), 0)])


def standardised(rows: Floats, scale: Floats) -> Floats:
    """By a `scaling`. An unknown value becomes the centre, and a wild one is reined in."""
    deviations: Floats = np.nan_to_num((rows - scale[0]) * scale[1])
    return deviations.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)


def sigmoid(x: Weights) -> Weights:
    """Through tanh, which can't overflow."""
    return 0.5 + 0.5 * np.tanh(x / 2)


class Adam:
    """Adam with decoupled weight decay. It changes the arrays in place."""

    def __init__(self, arrays: Sequence[Weights], decay: float = 0.0) -> None:
        self._arrays, self._decay, self._steps = arrays, decay, 0
        self._moments = [(np.zeros_like(x), np.zeros_like(x)) for x in arrays]

    def step(self, gradients: Sequence[Weights], rate: float) -> None:
        """One step downhill."""
        self._steps += 1
        stride = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, gradient, (mean, square) in zip(
            self._arrays, gradients, self._moments, strict=True
        ):
            # The tiny terms keep a dead unit's moments from becoming denormal, which is slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-20
            array *= 1 - rate * self._decay
            array -= stride * mean / (np.sqrt(square) + 1e-8)
