"""Grid search over plain classifiers, with training, validation and test rows kept apart."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from zeolit.arrays import Floats, Mask
from zeolit.learn.ensemble import BalancedEnsemble, balanced_sample
from zeolit.learn.metrics import scores

GRIDS: dict[str, dict[str, list[Any]]] = {
    "logistic": {"C": [0.001, 0.01, 0.1, 1.0, 10.0, 100.0]},
    "forest": {"max_depth": [3, None], "max_features": ["sqrt", 0.3]},
    "xgboost": {"max_depth": [2, 6], "learning_rate": [0.03, 0.1], "min_child_weight": [0.3, 1.0]},
}


def grid_search(
    kind: str, X: Floats, labels: Mask, train: Mask, validation: Mask, seed: int
) -> tuple[Floats, dict[str, Any]]:
    """Every row's probabilities, and the settings that gave them.

    One setting serves all targets: that with the best mean of ROC AUC and PR AUC on the validation
    rows. Only the training rows are balanced and scaled on.
    """

    def merit(trial: tuple[Floats, dict[str, Any]]) -> float:
        pairs = zip(labels[validation].T, trial[0][validation].T, strict=True)
        return float(np.nansum([scores(y, p)[0, :2] for y, p in pairs]))

    return max(_trials(kind, X, labels, train, seed), key=merit)


def _trials(
    kind: str, X: Floats, labels: Mask, train: Mask, seed: int
) -> Iterator[tuple[Floats, dict[str, Any]]]:
    for settings in ParameterGrid(GRIDS[kind]):
        columns = []
        for positive in labels[train].T:
            rows = balanced_sample(positive, np.random.default_rng(seed))
            if len(rows) == 0:
                columns.append(np.full(len(X), float(positive[0])))
            else:
                model = _classifier(kind, settings, seed).fit(X[train][rows], positive[rows])
                columns.append(model.predict_proba(X)[:, 1])
        yield np.column_stack(columns), settings


def _classifier(kind: str, settings: dict[str, Any], seed: int) -> Any:
    if kind == "logistic":
        return make_pipeline(StandardScaler(), LogisticRegression(max_iter=5000, **settings))
    if kind == "forest":
        return RandomForestClassifier(100, random_state=seed, **settings)
    return BalancedEnsemble(1, random_state=seed, n_jobs=1, **settings)
