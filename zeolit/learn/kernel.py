"""Kernel ridge regression on several targets that lend each other strength."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from zeolit.arrays import Floats

# The settings that `fit` chooses among.
RELEVANCE_POWERS = 0.0, 0.25
RIDGES = 0.3, 0.7, 1.5
SHARINGS = 0.0, 0.5, 1.0
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class KernelRegression:
    """A weighted vote of the training rows. Scores are in standard deviations of each target."""

    centre: Floats
    stretch: Floats
    anchors: Floats
    """The training rows, stretched so that their median distance is 1."""
    coefficients: Floats

    @classmethod
    def fit(
        cls, views: Floats, targets: Floats, weights: Floats
    ) -> tuple["KernelRegression", Floats]:
        """The model, and each row's score with that row left out.

        `views[v, i]` is version v of row i's features, none of them negative. The settings are
        those whose left-out scores correlate best with the targets.
        """
        standard = _standardised(targets)
        trials = _trials(np.sqrt(views), standard, weights)
        return max(trials, key=lambda trial: (_standardised(trial[1]) * standard).mean())

    def distances(self, X: Floats) -> Floats:
        """From each row to each training row."""
        return _distances((np.sqrt(X) - self.centre) * self.stretch, self.anchors)

    def spacing(self) -> Floats:
        """The distances between the training rows."""
        return _distances(self.anchors, self.anchors)

    def predict(self, X: Floats) -> Floats:
        """A score for each row and target."""
        return np.asarray(np.exp(-self.distances(X)) @ self.coefficients)


def _trials(
    roots: Floats, standard: Floats, weights: Floats
) -> Iterator[tuple[KernelRegression, Floats]]:
    """A feature counts for less if its versions disagree, and for more if it tells of a target."""
    mean = roots.mean(axis=0)
    centre = mean.mean(axis=0)
    spread = np.sqrt(mean.var(axis=0) + 16 * roots.var(axis=0).mean(axis=0))
    scale = np.where(spread > _TINY, 1 / (spread + _TINY), 0)
    correlations = ((mean - centre) * scale).T @ standard / len(standard)
    for power in RELEVANCE_POWERS:
        stretch = scale * (correlations**2).mean(axis=1) ** power
        points = (mean - centre) * stretch
        distances = _distances(points, points)
        length = np.median(distances) + _TINY
        for ridge in RIDGES:
            inverse = np.linalg.inv(np.exp(-distances / length) + np.diag(ridge / weights))
            for sharing in SHARINGS:
                shared = standard @ _sharing(standard, sharing)
                coefficients = inverse @ shared
                left_out = shared - coefficients / np.diag(inverse)[:, None]
                yield (
                    KernelRegression(centre, stretch / length, points / length, coefficients),
                    left_out,
                )


def _standardised(columns: Floats) -> Floats:
    return np.asarray((columns - columns.mean(axis=0)) / (columns.std(axis=0) + _TINY))


def squared_gaps(first: Floats, second: Floats) -> Floats:
    """The squared Euclidean distance from each row of `first` to each row of `second`."""
    squared: Floats = -2 * first @ second.T
    squared += (first**2).sum(axis=1)[:, None]
    squared += np.einsum("ij,ij->i", second, second)
    return squared


def _distances(first: Floats, second: Floats) -> Floats:
    squared = squared_gaps(first, second)
    # The subtraction leaves rounding noise where rows are equal, and a root would magnify it.
    return np.sqrt(np.where(squared > _TINY, squared, 0))


def _sharing(standard: Floats, strength: float) -> Floats:
    """Each target takes in the others, by their squared correlation with it and with its sign."""
    correlations = standard.T @ standard / len(standard)
    others = strength * correlations * np.abs(correlations)
    np.fill_diagonal(others, 0)
    return np.asarray((np.eye(len(others)) + others) / np.sqrt(1 + np.abs(others).sum(axis=0)))
