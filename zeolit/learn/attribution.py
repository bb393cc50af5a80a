"""SHAP values, through the shap library."""

from collections.abc import Callable
from functools import partial

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.parallel import Progress, map_in_processes, with_progress


def group_shap(
    predict: Callable[[Floats], Floats],
    row: Floats,
    background: Floats,
    groups: Ints,
    orders: int,
    seed: int,
) -> tuple[Floats, Floats]:
    """The mean outputs over the background, and one row's SHAP values by group and output.

    A group that is left out takes the background's values. The groups are put in and taken out
    along a few random orders, so each value is an estimate, but their sum is exact.
    """
    import shap

    def with_groups(present: Floats) -> Floats:
        mixed = np.where(present[:, None, groups] > 0, row, background)
        outputs = predict(mixed.reshape(-1, len(row)))
        return np.asarray(outputs.reshape(len(present), len(background), -1).mean(axis=1))

    count, state = groups.max() + 1, np.random.get_state()
    try:
        explainer = shap.PermutationExplainer(with_groups, _switch_off, seed=seed)
        evaluations = orders * (2 * count + 1)
        found = explainer(np.ones((1, count)), max_evals=evaluations, batch_size=128, silent=True)
    finally:
        np.random.set_state(state)  # shap seeds numpy's global generator.
    return found.base_values[0], found.values[0]


def _switch_off(mask: Mask, present: Floats) -> Floats:
    return (present * mask)[None]


def mean_shap_correlation(
    X: Floats, positive: Mask, members: int, seed: int, jobs: int | None, progress: Progress
) -> Floats:
    """Pearson's r between each feature and its interventional tree SHAP values, averaged over the
    members of a balanced ensemble. It is 0 in a member that doesn't use the feature."""
    results = map_in_processes(partial(_correlation, X, positive, seed), range(members), jobs)
    return np.asarray(np.mean(list(with_progress(results, members, progress)), axis=0))


def _correlation(X: Floats, positive: Mask, seed: int, member: int) -> Floats:
    import shap

    from zeolit.learn.ensemble import BalancedEnsemble, Rows, train_member

    booster = train_member(BalancedEnsemble(random_state=seed), Rows.plain(X, positive), member)
    background = np.random.default_rng([seed, member]).permutation(X)[:50]
    values = shap.TreeExplainer(booster, background, feature_perturbation="interventional")(
        X
    ).values
    covariance = ((values - values.mean(axis=0)) * (X - X.mean(axis=0))).mean(axis=0)
    return np.asarray(covariance / (values.std(axis=0) * X.std(axis=0)).clip(1e-12))
