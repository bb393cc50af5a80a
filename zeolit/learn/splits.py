"""Folds for cross-validation."""

import numpy as np

from zeolit.arrays import Floats, Ints

FOLDS = 5
_ROWS_PER_FAMILY = 8


def random_folds(rows: int, seed: int) -> Ints:
    """The fold of each row."""
    return np.random.default_rng(seed).permutation(rows) % FOLDS


def family_folds(features: Floats, seed: int) -> Ints:
    """Folds of about equal size that keep Ward clusters of the standardised features together."""
    from scipy.cluster.hierarchy import fcluster, linkage

    tree = linkage(features / (features.std(axis=0) + 1e-9), "ward")
    families = fcluster(tree, max(FOLDS, len(features) // _ROWS_PER_FAMILY), "maxclust")
    folds, sizes = np.empty(len(features), np.int64), np.zeros(FOLDS)
    for family in np.random.default_rng(seed).permutation(np.unique(families)):
        folds[families == family] = smallest = sizes.argmin()
        sizes[smallest] += np.count_nonzero(families == family)
    return folds
