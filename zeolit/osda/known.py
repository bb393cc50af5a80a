"""The molecules that a model learnt from: they bound its domain, and others rank among them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.learn.kernel import squared_gaps
from zeolit.osda.learning import scaling, standardised

_USUAL = 0.98
_BATCH = 1024


@dataclass(frozen=True, eq=False)
class KnownMolecules:
    """Each has a row in every array but `elements`."""

    keys: Any
    """Hashes of their skeletons."""
    features: Floats
    fingerprints: Any
    """As packed bits."""
    elements: Any

    def strangeness(self, features: Floats) -> Floats:
        """The distance to the nearest one. At 1, only 2% are as far from any other skeleton.

        It is measured on as many features as are given.
        """
        scale, points, usual = self._space(features.shape[1])
        parts = np.array_split(standardised(features, scale), len(features) // _BATCH + 1)
        squared = np.concatenate([squared_gaps(x, points).min(axis=1) for x in parts])
        return np.asarray(np.sqrt(squared.clip(0) / usual))

    def _space(self, columns: int) -> tuple[Floats, Floats, float]:
        if columns not in self._spaces:
            scale = scaling(self.features[:, :columns])
            # Stereoisomers have the same bonds, and one of them is enough to compare with.
            points, first = np.unique(
                standardised(self.features[:, :columns], scale), axis=0, return_index=True
            )
            keys, nearest = np.unique(self.keys, return_inverse=True)[1][first], []
            for part in np.array_split(np.arange(len(points)), len(points) // _BATCH + 1):
                is_other = keys[part, None] != keys
                nearest.append(
                    np.where(is_other, squared_gaps(points[part], points), np.inf).min(1)
                )
            usual = max(float(np.quantile(np.concatenate(nearest), _USUAL)), 1e-9)
            self._spaces[columns] = scale, points, usual
        return self._spaces[columns]

    @cached_property
    def _spaces(self) -> dict[int, tuple[Floats, Floats, float]]:
        return {}


def tanimoto(first: Mask, second: Mask) -> Floats:
    """The similarity of each fingerprint of `first` to each of `second`."""
    shared = (first.astype(np.float32) @ second.T.astype(np.float32)).astype(float)
    return np.asarray(shared / (first.sum(axis=1)[:, None] + second.sum(axis=1) - shared).clip(1))
