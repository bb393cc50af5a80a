"""Ridge regression with its strength chosen, and its error bar scaled, by cross-validation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.learn.splits import FOLDS, random_folds

RIDGES = 10 ** np.arange(-7, 1.1, 0.5)
"""As shares of the features' total variance."""
_ONE_SIGMA, DOMAIN_QUANTILE = 0.683, 0.98


class _Spectrum(NamedTuple):
    """Centred training rows as principal axes, from which the fit for any ridge follows."""

    centre: Floats
    mean: float
    axes: Floats
    squares: Floats
    """The sum of squares along each axis."""
    products: Floats
    """With the target, along each axis."""

    @classmethod
    def of(cls, features: Floats, targets: Floats) -> "_Spectrum":
        centre, mean = features.mean(axis=0), float(targets.mean())
        rows = features - centre
        is_wide = len(rows) < rows.shape[1]
        squares, axes = np.linalg.eigh(rows @ rows.T if is_wide else rows.T @ rows)
        real = squares > max(1e-12 * squares[-1], 1e-20)
        squares, axes = squares[real], axes[:, real]
        axes = rows.T @ axes / np.sqrt(squares) if is_wide else axes
        return cls(centre, mean, axes, squares, (targets - mean) @ rows @ axes)

    def held_out(self, features: Floats, ridges: Floats) -> tuple[Floats, Floats]:
        """For each row and ridge, the prediction and its spread."""
        rows = features - self.centre
        along, inverse = rows @ self.axes, 1 / (self.squares[:, None] + ridges)
        explained = along**2 @ (self.squares[:, None] * inverse)
        unexplained = (rows**2).sum(axis=1, keepdims=True) - explained
        return self.mean + along * self.products @ inverse, np.sqrt(ridges + unexplained.clip(0))


@dataclass(frozen=True, eq=False)
class Ridge:
    """A linear model. Its error bar is that of the Gaussian process with the same mean."""

    weights: Floats
    intercept: float
    centre: Floats
    explaining: Floats
    """The training rows' axes, each as long as the root of the share that they settle along it."""
    ridge: float
    noise: float
    """The factor with which 68% of the held-out errors are within their error bars."""
    usual_uncertainty: float
    """That of all but 2% of the held-out rows."""
    error: float
    """The mean absolute error on the held-out rows."""
    baseline_error: float
    """The same when the median of the training rows is predicted."""

    @classmethod
    def fit(cls, features: Floats, targets: Floats, seed: int) -> "Ridge":
        """On all rows, with the ridge that has the least five-fold error."""
        ridges = RIDGES * max(features.var(axis=0).sum(), 1e-12)
        errors, spreads = np.empty((2, len(targets), len(ridges)))
        baseline, folds = np.empty(len(targets)), random_folds(len(targets), seed)
        for test in (folds == fold for fold in range(FOLDS)):
            trained = _Spectrum.of(features[~test], targets[~test])
            predicted, spreads[test] = trained.held_out(features[test], ridges)
            errors[test] = np.abs(predicted - targets[test, None])
            baseline[test] = np.abs(np.median(targets[~test]) - targets[test])
        best = errors.mean(axis=0).argmin()
        noise = float(np.quantile(errors[:, best] / spreads[:, best], _ONE_SIGMA))
        whole, ridge = _Spectrum.of(features, targets), float(ridges[best])
        weights = whole.axes @ (whole.products / (whole.squares + ridge))
        return cls(
            weights,
            whole.mean - float(whole.centre @ weights),
            whole.centre,
            (whole.axes * np.sqrt(whole.squares / (whole.squares + ridge))).astype(np.float32),
            ridge,
            noise,
            noise * float(np.quantile(spreads[:, best], DOMAIN_QUANTILE)),
            float(errors[:, best].mean()),
            float(baseline.mean()),
        )

    @property
    def training_uncertainty(self) -> float:
        """No training row has more: the process is at least as sure of it as its noise allows."""
        return self.noise * float(np.sqrt(2 * self.ridge))

    def predict(self, features: Floats) -> Floats:
        """A value for each row."""
        return features @ self.weights + self.intercept

    def uncertainty(self, row: Floats) -> float:
        """One standard deviation."""
        centred = row - self.centre
        unexplained = centred @ centred - ((centred @ self.explaining) ** 2).sum()
        return self.noise * float(np.sqrt(self.ridge + max(unexplained, 0)))
