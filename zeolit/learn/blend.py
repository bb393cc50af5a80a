"""Calibrated probabilities from balanced ensembles and a kernel regression together."""

from dataclasses import astuple, dataclass

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.learn.kernel import KernelRegression

CERTAIN_MARGIN = 20.0
_RIDGE = 3.0


@dataclass(frozen=True, eq=False)
class Blend:
    """A logistic curve for each target, over the ensemble's mean and the kernel's score."""

    kernel: KernelRegression
    slopes: Floats
    """Of the ensemble, then of the kernel. All targets share them, as some have few positives."""
    intercepts: Floats

    @classmethod
    def fit(
        cls, kernel: KernelRegression, ensemble_scores: Floats, kernel_scores: Floats, labels: Mask
    ) -> "Blend":
        """Calibrate on scores that each row got from models that hadn't seen it."""
        varies = labels.any(axis=0) & ~labels.all(axis=0)
        scores = np.stack((ensemble_scores, kernel_scores), axis=-1)[:, varies]
        slopes, intercepts = np.zeros(2), np.where(labels[0], CERTAIN_MARGIN, -CERTAIN_MARGIN)
        if varies.any():
            slopes, intercepts[varies] = _logistic_fit(scores, labels[:, varies])
        return cls(kernel, slopes, intercepts)

    def check(self, rows: int, features: int, targets: int) -> None:
        """Raise `ValueError` unless the arrays are finite, and of these sizes."""
        arrays = *astuple(self.kernel), self.slopes, self.intercepts
        shapes = [(features,), (features,), (rows, features), (rows, targets), (2,), (targets,)]
        if [x.shape for x in arrays] != shapes or not all(np.isfinite(x).all() for x in arrays):
            raise ValueError("the blend is malformed")

    def probabilities(self, X: Floats, ensemble_scores: Floats) -> Floats:
        """For each row and target."""
        margins = self.slopes[0] * ensemble_scores + self.slopes[1] * self.kernel.predict(X)
        return np.asarray(1 / (1 + np.exp(-margins - self.intercepts)))


def _logistic_fit(scores: Floats, labels: Mask) -> tuple[Floats, Floats]:
    """The slopes can't be negative. A ridge on their difference keeps both models in the blend."""
    from scipy.optimize import minimize
    from scipy.special import expit

    spread = scores.std(axis=(0, 1)) + 1e-9
    standard = scores / spread

    def loss(parameters: Floats) -> tuple[float, Floats]:
        slopes, gap = parameters[:2], parameters[0] - parameters[1]
        margins = standard @ slopes + parameters[2:]
        errors = expit(margins) - labels
        value = (np.logaddexp(0, margins) - labels * margins).sum()
        value += _RIDGE * (10 * gap**2 + slopes @ slopes) / 2
        by_slope = np.einsum("ij,ijk->k", errors, standard)
        by_slope += _RIDGE * (10 * np.array([gap, -gap]) + slopes)
        return value, np.concatenate((by_slope, errors.sum(axis=0)))

    bounds = [(0, None)] * 2 + [(None, None)] * labels.shape[1]
    best = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-12).x
    return best[:2] / spread, best[2:]
