"""Scores of predicted probabilities, with bootstrap intervals."""

import numpy as np

from zeolit.arrays import Floats, Ints, Mask

METRICS = ("roc_auc", "pr_auc", "precision", "recall", "f1", "brier", "calibration_error")
RESAMPLES = 1000
_CALIBRATION_BINS = 10


def scores(labels: Mask, probabilities: Floats, counts: Floats | None = None) -> Floats:
    """The `METRICS` of one target, for each row of `counts`, which says how often a sample counts.

    PR AUC is the average precision. A score that isn't defined is NaN, but precision is 0 if
    nothing is predicted. Precision, recall and F1 cut at 0.5.
    """
    counts = np.ones((1, len(labels))) if counts is None else counts
    levels, level = np.unique(-probabilities, return_inverse=True)
    at_level = level[:, None] == np.arange(len(levels))
    hits, misses = (counts * labels) @ at_level, (counts * ~labels) @ at_level
    found, wrong = hits.cumsum(axis=1), misses.cumsum(axis=1)
    positives, negatives, total = found[:, -1], wrong[:, -1], counts.sum(axis=1)
    right, chosen = counts @ (labels & (probabilities >= 0.5)), counts @ (probabilities >= 0.5)
    bins = np.minimum(probabilities * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    in_bin = bins[:, None] == np.arange(_CALIBRATION_BINS)
    with np.errstate(invalid="ignore"):
        return np.column_stack(
            (
                (misses * (found - hits / 2)).sum(axis=1) / (positives * negatives),
                (hits * found / (found + wrong).clip(1)).sum(axis=1) / positives,
                right / chosen.clip(1),
                right / positives,
                2 * right / (chosen + positives),
                counts @ (probabilities - labels) ** 2 / total,
                np.abs((counts * (probabilities - labels)) @ in_bin).sum(axis=1) / total,
            )
        )


def score_table(labels: Mask, probabilities: Floats, seed: int) -> list[dict[str, float | None]]:
    """Each target's scores and then their mean, with 95% intervals from resampling the rows."""
    size = len(labels)
    resamples = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    counts = np.vstack((np.ones(size), resamples.astype(float)))
    by_target = np.ma.masked_invalid(
        [scores(y, p, counts) for y, p in zip(labels.T, probabilities.T, strict=True)]
    )
    table = []
    for values in (*by_target, by_target.mean(axis=0)):
        row: dict[str, float | None] = {}
        for name, column in zip(METRICS, values.T, strict=True):
            keys = name, f"{name}_low", f"{name}_high"
            if column[0] is np.ma.masked:
                row |= dict.fromkeys(keys)
            else:
                ends = np.quantile(column.compressed(), (0.025, 0.975))
                row |= dict(zip(keys, map(float, (column[0], *ends)), strict=True))
        table.append(row)
    return table


def auc_within_folds(labels: Mask, probabilities: Floats, folds: Ints) -> list[float | None]:
    """Each target's ROC AUC averaged over the folds, and then their mean.

    A fold with many positives leaves few to train on, so pooling ranks a model with nothing but
    the base rate below 0.5. This doesn't.
    """
    in_fold = (folds == np.unique(folds)[:, None]).astype(float)
    pairs = zip(labels.T, probabilities.T, strict=True)
    means = np.ma.masked_invalid([scores(y, p, in_fold)[:, 0] for y, p in pairs]).mean(axis=1)
    return [None if x is np.ma.masked else float(x) for x in (*means, means.mean())]
