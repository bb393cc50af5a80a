"""Farthest-point selection of a descriptor's columns, and of representative environments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.atlas.environments import Environments
from zeolit.errors import needs_extra

FEATURES = 200
"""For each block. More didn't lower any error."""
_SAMPLE_SITES = 4000
_SEARCH_DIMENSIONS = 40
_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Embedding:
    """The chosen columns, centred and scaled so that each block has a total variance of 1."""

    columns: Ints
    """Counted through all blocks, side by side."""
    block_of: Ints
    centre: Floats
    scale: Floats

    @classmethod
    def fit(
        cls, found: Environments, blocks: Sequence[str], training: Ints, seed: int
    ) -> "Embedding":
        """From the sites of the training structures alone."""
        sites = found.sites_in(training, _SAMPLE_SITES, seed)
        return cls.of([found.values(block, sites) for block in blocks])

    @classmethod
    def of(cls, samples: Sequence[Floats]) -> "Embedding":
        """From each block's values for some sites."""
        parts, start = [], 0
        for block, values in enumerate(samples):
            centre = values.mean(axis=0)
            chosen = _diverse_columns(values - centre)
            spread = np.sqrt(values[:, chosen].var(axis=0).sum())
            each = np.ones(len(chosen), np.int64)
            scale = each / spread if spread > _TINY else each * 1.0
            parts.append((start + chosen, block * each, centre[chosen], scale))
            start += values.shape[1]
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def points(self, values: Sequence[Floats]) -> Floats:
        """A row for each site, from each block's values."""
        return (np.hstack(values)[:, self.columns] - self.centre) * self.scale

    def all_points(self, found: Environments, blocks: Sequence[str]) -> Floats:
        """For every site, in single precision."""
        points = np.empty((len(found.owners), len(self.columns)), np.float32)
        start = 0
        for values in found.batches(blocks):
            points[start : (start := start + len(values[0]))] = self.points(values)
        return points  # type: ignore[return-value]


def representatives(points: Floats, most: int) -> Floats:
    """Up to `most` distinct rows that lie far apart, whatever the order of the rows.

    They are searched for along the leading principal axes, which is many times as quick.
    """
    from skmatter.sample_selection import FPS

    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -_SEARCH_DIMENSIONS:]
    reduced, rows = np.unique((centred @ axes).round(5), axis=0, return_index=True)
    if len(rows) > most:
        # skmatter needs two columns.
        padded = np.pad(reduced, ((0, 0), (0, 1))).astype(np.float32)
        rows = rows[_farthest(FPS, padded, most, (reduced**2).sum(axis=1))]
    return points[rows].astype(float)


def require_skmatter() -> None:
    """Fail before the descriptors are computed, not after."""
    with needs_extra("atlas", "The atlas"):
        import skmatter  # noqa: F401


def _diverse_columns(centred: Floats) -> Ints:
    from skmatter.feature_selection import FPS

    if centred.shape[1] <= FEATURES or len(centred) < 2:
        return np.arange(centred.shape[1])[:FEATURES]
    return _farthest(FPS, centred, FEATURES, (centred**2).sum(axis=0))


def _farthest(selector: type, values: Any, count: int, norms: Floats) -> Ints:
    """The search starts from the point that is farthest from the mean."""
    from sklearn import config_context

    with config_context(assume_finite=True):  # or every step checks the whole array again
        fitted = selector(n_to_select=count, initialize=int(norms.argmax())).fit(values)
    return np.unique(fitted.selected_idx_)
