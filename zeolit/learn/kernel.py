"""Kernel ridge regression on several targets that lend each other strength."""

from dataclasses import dataclass

import numpy as np

from zeolit.arrays import Floats

RIDGE = 0.7
SHARING = 0.5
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

        `views[v, i]` is version v of row i's features, none of them negative. A feature counts
        for less if the versions disagree on it, and for more if it correlates with the targets.
        """
        roots = np.sqrt(views)
        mean = roots.mean(axis=0)
        centre = mean.mean(axis=0)
        spread = np.sqrt(mean.var(axis=0) + 16 * roots.var(axis=0).mean(axis=0))
        scale = np.where(spread > _TINY, 1 / (spread + _TINY), 0)
        standard = (targets - targets.mean(axis=0)) / (targets.std(axis=0) + _TINY)
        correlations = ((mean - centre) * scale).T @ standard / len(targets)
        stretch = scale * (correlations**2).mean(axis=1) ** 0.25
        points = (mean - centre) * stretch
        distances = _distances(points, points)
        length = np.median(distances) + _TINY

        inverse = np.linalg.inv(np.exp(-distances / length) + np.diag(RIDGE / weights))
        shared = standard @ _sharing(standard)
        coefficients = inverse @ shared
        left_out = shared - coefficients / np.diag(inverse)[:, None]
        return cls(centre, stretch / length, points / length, coefficients), left_out

    def distances(self, X: Floats) -> Floats:
        """From each row to each training row."""
        return _distances((np.sqrt(X) - self.centre) * self.stretch, self.anchors)

    def spacing(self) -> Floats:
        """The distances between the training rows."""
        return _distances(self.anchors, self.anchors)

    def predict(self, X: Floats) -> Floats:
        """A score for each row and target."""
        return np.asarray(np.exp(-self.distances(X)) @ self.coefficients)


def _distances(first: Floats, second: Floats) -> Floats:
    squared = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    # The subtraction leaves rounding noise where rows are equal, and a root would magnify it.
    return np.sqrt(np.where(squared > _TINY, squared, 0))


def _sharing(standard: Floats) -> Floats:
    """Each target takes in the others, by their squared correlation with it and with its sign."""
    correlations = standard.T @ standard / len(standard)
    others = SHARING * correlations * np.abs(correlations)
    np.fill_diagonal(others, 0)
    return np.asarray((np.eye(len(others)) + others) / np.sqrt(1 + np.abs(others).sum(axis=0)))
