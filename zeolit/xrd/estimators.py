"""Three ways from a pattern to a pore size and cell edges, and the examples they learn from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.learn.kernel import squared_gaps
from zeolit.learn.splits import FOLDS
from zeolit.xrd.summary import Summary

TARGETS = "pore_size", "a", "b", "c"
COVERAGE = 0.8
SPREADS = np.array([0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2])
_TRUSTED_LOG_ODDS = 18
_ROWS_FOR_SPREAD = 500
_TREES = {"objective": "reg:absoluteerror", "max_depth": 4, "eta": 0.06, "nthread": 1}
_TREES |= {"colsample_bytree": 0.3, "min_child_weight": 20, "max_bin": 64}
_PORE_TREES = _TREES | {"max_depth": 7, "eta": 0.04}
_SETTINGS = (_PORE_TREES, 250), *[(_TREES, 120)] * 3
"""For each target, with its number of trees."""


class Examples(NamedTuple):
    """Simulated patterns, several of each framework."""

    summary: Summary
    targets: Floats
    frameworks: Ints

    def part(self, rows: Mask) -> "Examples":
        """Some of them."""
        summary = Summary(*(x[rows] for x in self.summary))
        return Examples(summary, self.targets[rows], self.frameworks[rows])

    @property
    def weights(self) -> Floats:
        """Each framework counts the same. The mean is 1."""
        weights = 1 / np.bincount(self.frameworks)[self.frameworks]
        return np.asarray(weights / weights.mean())


@dataclass(frozen=True, eq=False)
class Regression:
    """The paper's baseline: linear in the eight angles."""

    coefficients: Floats

    @classmethod
    def fit(cls, examples: Examples) -> "Regression":
        """By least squares."""
        return cls(np.asarray(np.linalg.lstsq(_with_ones(examples.summary), examples.targets)[0]))

    def predict(self, summary: Summary) -> Floats:
        """A row of `TARGETS` for each pattern."""
        return _with_ones(summary) @ self.coefficients


@dataclass(frozen=True, eq=False)
class Grnn:
    """The paper's generalised regression neural network: a mean with Gaussian weights."""

    angles: Floats
    targets: Floats
    spreads: Floats
    """For each target, with the angles scaled to run from 0 to 1."""

    @classmethod
    def fit(cls, examples: Examples) -> "Grnn":
        """Each spread is the best at predicting training frameworks from the others."""
        whole = cls(examples.summary.strongest, examples.targets, SPREADS)
        some = np.arange(0, len(whole.angles), len(whole.angles) // _ROWS_FOR_SPREAD + 1)
        gaps = whole._gaps(whole.angles[some])
        gaps[examples.frameworks[some, None] == examples.frameworks] = np.inf
        ratios = np.array([whole._mean(gaps, spread) for spread in SPREADS]) / whole.targets[some]
        errors = examples.weights[some] @ np.abs(ratios - 1)
        return cls(whole.angles, whole.targets, SPREADS[errors.argmin(axis=0)])

    def predict(self, summary: Summary) -> Floats:
        """A row of `TARGETS` for each pattern."""
        gaps = self._gaps(summary.strongest)
        return np.column_stack([self._mean(gaps, x)[:, n] for n, x in enumerate(self.spreads)])

    def _gaps(self, angles: Floats) -> Floats:
        extent = np.ptp(self.angles, axis=0)
        return squared_gaps(angles / extent, self.angles / extent)

    def _mean(self, gaps: Floats, spread: float) -> Floats:
        weights = np.exp((gaps.min(axis=1, keepdims=True) - gaps) / (2 * spread**2))
        return np.asarray(weights @ self.targets / weights.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Trees:
    """The default: the cell that indexing finds if it is convincing, and boosted trees if not."""

    boosters: Any
    """XGBoost's JSON, one line for each target."""

    @classmethod
    def fit(cls, examples: Examples) -> "Trees":
        """On logarithms, weighted so that the relative error is what falls."""
        import xgboost

        lines = []
        for values, (settings, count) in zip(examples.targets.T, _SETTINGS, strict=True):
            weights = examples.weights * values.mean() / values
            rows = xgboost.DMatrix(examples.summary.features, np.log(values), weight=weights)
            lines.append(xgboost.train(settings, rows, count).save_raw("json"))
        return cls(np.frombuffer(b"\n".join(lines), np.uint8))

    def predict(self, summary: Summary) -> Floats:
        """A row of `TARGETS` for each pattern."""
        values = np.exp([x.inplace_predict(summary.features) for x in self._loaded], dtype=float).T
        edges = np.where(is_indexed(summary)[:, None], summary.indexed[:, 1:], values[:, 1:])
        return np.column_stack((values[:, 0], np.sort(edges)))

    @cached_property
    def _loaded(self) -> list[Any]:
        import xgboost

        lines = self.boosters.tobytes().splitlines()
        return [xgboost.Booster({"nthread": 1}, model_file=bytearray(x)) for x in lines]


def is_indexed(summary: Summary) -> Mask:
    """Whether the default takes each pattern's edges from indexing."""
    return summary.indexed[:, 0] > _TRUSTED_LOG_ODDS


def interval_factors(examples: Examples) -> Floats:
    """By `is_indexed`, end and target: they hold `COVERAGE` of held-out frameworks' values."""
    ratios = np.empty(examples.targets.shape)
    for test in (examples.frameworks % FOLDS == fold for fold in range(FOLDS)):
        predicted = Trees.fit(examples.part(~test)).predict(examples.part(test).summary)
        ratios[test] = examples.targets[test] / predicted
    ends, indexed = [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2], is_indexed(examples.summary)
    return np.array([np.quantile(ratios[rows], ends, axis=0) for rows in (~indexed, indexed)])


def _with_ones(summary: Summary) -> Floats:
    return np.pad(summary.strongest, ((0, 0), (0, 1)), constant_values=1)
