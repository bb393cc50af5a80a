"""An ensemble of XGBoost classifiers, each trained on as many positives as negatives."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import xgboost
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from zeolit.arrays import Floats, Ints, Mask
from zeolit.learn.trees import MAX_DEPTH, PackedTrees
from zeolit.parallel import map_in_processes

_PASSED_TO_XGBOOST = (
    "max_depth",
    "learning_rate",
    "min_child_weight",
    "subsample",
    "colsample_bytree",
    "colsample_bylevel",
)


class Rows(NamedTuple):
    """Training data that says more than yes or no."""

    views: NDArray[Any]
    """By version, row and feature. A member sees one version of each row, drawn at random."""
    positive: Mask
    """The classes to balance."""
    grades: Floats
    """The targets, from 0 to 1."""
    weights: Floats

    @classmethod
    def plain(cls, X: NDArray[Any], positive: Mask) -> "Rows":
        """One version of each row, with yes or no for its grade."""
        return cls(X[None], positive, positive.astype(float), np.ones(len(X)))


def balanced_sample(positive: Mask, generator: np.random.Generator, left_out: float = 0) -> Ints:
    """The rows of the smaller class and as many of the larger, drawn without replacement."""
    fewer, more = sorted((np.flatnonzero(positive), np.flatnonzero(~positive)), key=len)
    if left_out:
        fewer = generator.choice(fewer, math.ceil(len(fewer) * (1 - left_out)), replace=False)
    return np.sort(np.concatenate((fewer, generator.choice(more, len(fewer), replace=False))))


class BalancedEnsemble(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A binary classifier for labels whose negatives may only be unreported positives.

    Each member sees another sample of the larger class. Balancing happens inside `fit`, so it
    never touches held-out rows. The defaults are those of Schwalbe-Koda et al. (2023).
    Each member leaves out the share `left_out` of the smaller class too.
    """

    def __init__(
        self,
        n_members: int = 100,
        *,
        n_estimators: int = 200,
        max_depth: int = 6,
        learning_rate: float = 0.1,
        min_child_weight: float = 1.0,
        subsample: float = 0.5,
        colsample_bytree: float = 0.5,
        colsample_bylevel: float = 1.0,
        left_out: float = 0.0,
        random_state: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.n_members = n_members
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.min_child_weight = min_child_weight
        self.subsample = subsample
        self.colsample_bytree = colsample_bytree
        self.colsample_bylevel = colsample_bylevel
        self.left_out = left_out
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train the members and pack their trees into `trees_`."""
        features, target = validate_data(self, X, y, dtype=np.float32)
        check_classification_targets(target)
        self.classes_ = np.unique(target)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} class(es)."
            )
        if self.n_members < 1 or not 1 <= self.max_depth <= MAX_DEPTH:
            raise ValueError(f"n_members must be at least 1, and max_depth from 1 to {MAX_DEPTH}")
        rows = Rows.plain(features, target == self.classes_[1])
        self.trees_ = self.pack(rows, None if self.n_jobs == -1 else self.n_jobs)
        return self

    def pack(self, rows: Rows, jobs: int | None) -> PackedTrees:
        """Train the members, and return their trees."""
        packed = map_in_processes(partial(_pack_member, self, rows), range(self.n_members), jobs)
        return PackedTrees.join(list(packed))

    def unseen_scores(self, rows: Rows, trees: PackedTrees) -> Floats:
        """Each row's mean probability from the members that weren't trained on it, or else 0.5."""
        unseen = np.ones((len(rows.positive), self.n_members))
        for member in range(self.n_members):
            unseen[_draw(self, rows, member)[0], member] = 0
        scores = np.mean([trees.probabilities(view) for view in rows.views], axis=0)
        return np.asarray(0.5 + ((scores - 0.5) * unseen).sum(axis=1) / unseen.sum(axis=1).clip(1))

    def boosters(self, X: NDArray[Any], positive: Mask) -> Iterator[xgboost.Booster]:
        """The members as XGBoost's own models, trained anew exactly as `fit` trains them."""
        return map(partial(train_member, self, Rows.plain(X, positive)), range(self.n_members))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The members' mean probability of each class."""
        mean = self._member_probabilities(X).mean(axis=1)
        return np.column_stack((1 - mean, mean))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likelier class."""
        likelier = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likelier])

    def _member_probabilities(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.trees_.probabilities(validate_data(self, X, dtype=np.float32, reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _draw(ensemble: BalancedEnsemble, rows: Rows, member: int) -> tuple[Ints, np.random.Generator]:
    """Each member has its own stream, so the result doesn't depend on who trains it or when."""
    generator = np.random.default_rng([ensemble.random_state, member])
    return balanced_sample(rows.positive, generator, ensemble.left_out), generator


def train_member(ensemble: BalancedEnsemble, rows: Rows, member: int) -> xgboost.Booster:
    """One member, as XGBoost's own model."""
    chosen, generator = _draw(ensemble, rows, member)
    settings = {name: getattr(ensemble, name) for name in _PASSED_TO_XGBOOST} | {
        "objective": "binary:logistic",
        "base_score": 0.5,
        # The faster method on a few hundred rows, and its thresholds lie between the samples.
        "tree_method": "exact",
        "nthread": 1,
        "seed": int(generator.integers(2**31)),
    }
    features = rows.views[generator.integers(len(rows.views), size=len(chosen)), chosen]
    data = xgboost.DMatrix(features, rows.grades[chosen], weight=rows.weights[chosen], nthread=1)
    return xgboost.train(settings, data, ensemble.n_estimators)


def _pack_member(ensemble: BalancedEnsemble, rows: Rows, member: int) -> PackedTrees:
    return PackedTrees.from_booster(train_member(ensemble, rows, member))
