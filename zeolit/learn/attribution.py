"""SHAP values: of any model by sampled orders, and of trees through the shap library."""

from collections.abc import Callable
from functools import partial

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.parallel import Progress, map_in_processes, with_progress


def group_shap(
    predict: Callable[[Floats], Floats], row: Floats, background: Floats, groups: Ints, seed: int
) -> tuple[Floats, Floats]:
    """The mean outputs over the background, and one row's SHAP values by group and output.

    Each background row is turned into the row, a group at a time, in a random order and in its
    reverse. So each value is an estimate, but their sum is exact. shap's permutation explainer
    takes the whole background along every order, which is both slower and noisier.
    """
    count = groups.max() + 1
    forward = np.random.default_rng(seed).random((len(background), count)).argsort(axis=1)
    turns = np.concatenate((forward, count - 1 - forward))  # of each group, in each walk
    starts = np.concatenate((background, background))
    # A group in which the two rows agree changes nothing, so that step isn't scored.
    is_new = np.zeros((len(starts), count + 1), bool)
    walk, column = np.nonzero(starts != row)
    is_new[:, 0] = is_new[walk, turns[walk, groups[column]] + 1] = True
    walk, step = np.nonzero(is_new)
    outputs = predict(np.where(turns[:, groups][walk] < step[:, None], row, starts[walk]))
    outputs = outputs[np.cumsum(is_new).reshape(is_new.shape) - 1]
    gains = np.take_along_axis(np.diff(outputs, axis=1), turns[:, :, None], axis=1)
    return outputs[:, 0].mean(axis=0), gains.mean(axis=0)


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
