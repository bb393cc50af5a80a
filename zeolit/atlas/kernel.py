"""The sparse Gaussian kernel between sites, and its principal components."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg import cholesky, eigh, solve_triangular

from zeolit.arrays import Floats
from zeolit.atlas.environments import BATCH_SITES
from zeolit.jit import kernel as compiled
from zeolit.learn.kernel import squared_gaps

_JITTER = 1e-8


@dataclass(frozen=True, eq=False)
class SparseKernel:
    """k(x, a) = exp(−|(x − a) × stretch|²), between any site x and each of a few anchors a."""

    anchors: Floats
    stretch: Floats

    def __call__(self, points: Floats) -> Floats:
        """A row for each point and a column for each anchor."""
        gaps = squared_gaps(points * self.stretch, self._stretched)
        return np.exp(np.negative(gaps, out=gaps), out=gaps)

    def batches(self, points: Floats) -> Iterator[Floats]:
        """The same, a few thousand rows at a time."""
        for start in range(0, len(points), BATCH_SITES):
            yield self(points[start : start + BATCH_SITES])

    def narrowed(self, times: int) -> "SparseKernel":
        """With five times the exponent, that many times over."""
        return SparseKernel(self.anchors, np.sqrt(5**times) * self.stretch)

    def features(self, points: Floats, averaging: Any, widths: int) -> list[Floats]:
        """For each row of `averaging`, a structure, its sites' mean in the kernel's own space;
        then in those of the `narrowed` kernels, whose values are powers of this one's."""
        means = np.zeros((widths, averaging.shape[0], len(self.anchors)))
        for start in range(0, averaging.nnz, BATCH_SITES):
            # The sites of a batch belong to a run of rows, of which the first and last may be cut.
            stop = min(start + BATCH_SITES, averaging.nnz)
            first, last = np.searchsorted(averaging.indptr, (start, stop - 1), "right") - 1
            sites = averaging.indices[start:stop]
            shares, values = averaging[first : last + 1][:, sites], self(points[sites])
            for times, own in enumerate(means):
                if times:
                    _raise_to_fifth(values.ravel())
                own[first : last + 1] += shares @ values
        return [self.narrowed(times).whitened(own) for times, own in enumerate(means)]

    def whitened(self, kernels: Floats) -> Floats:
        """Nyström's features: rows whose products are the kernel, as far as the anchors span it."""
        return np.asarray(solve_triangular(self._root, kernels.T, lower=True, check_finite=False).T)

    def coefficients(self, weights: Floats) -> Floats:
        """Weights of the whitened features, as weights of the anchors."""
        return np.asarray(solve_triangular(self._root, weights, trans="T", lower=True))

    @cached_property
    def _stretched(self) -> Floats:
        return self.anchors * self.stretch

    @cached_property
    def _root(self) -> Floats:
        between = self(self.anchors) + _JITTER * np.eye(len(self.anchors))
        return np.asarray(cholesky(between, lower=True))


@compiled
def _raise_to_fifth(values: Floats) -> None:
    for at in range(len(values)):
        values[at] = values[at] ** 5


@dataclass(frozen=True, eq=False)
class Components:
    """Kernel principal components."""

    kernel: SparseKernel
    centre: Floats
    axes: Floats
    variances: Floats
    """As shares of the whole variance."""

    @classmethod
    def fit(cls, kernel: SparseKernel, points: Floats, count: int) -> "Components":
        """Always `count` components; those that the points are too few for are zero."""
        size = len(kernel.anchors)
        total, products = np.zeros(size), np.zeros((size, size))
        for batch in map(kernel.whitened, kernel.batches(points)):
            total += batch.sum(axis=0)
            products += batch.T @ batch
        mean = total / len(points)
        covariance = products / len(points) - np.outer(mean, mean)
        values, vectors = eigh(covariance, subset_by_index=(max(size - count, 0), size - 1))
        real = np.flatnonzero(values > 1e-12)[::-1]
        variances, directions = np.zeros(count), np.zeros((size, count))
        variances[: len(real)] = values[real] / max(covariance.trace(), 1e-12)
        directions[:, : len(real)] = vectors[:, real]
        axes, centre = kernel.coefficients(directions), mean @ directions
        # A component's sign is arbitrary. Here the anchors' longer tail is on its positive side.
        signs = np.sign(((kernel(kernel.anchors) @ axes - centre) ** 3).sum(axis=0) + 1e-12)
        return cls(kernel, centre * signs, axes * signs, variances)

    def transform(self, points: Floats) -> Floats:
        """The components of each point."""
        return np.vstack([x @ self.axes - self.centre for x in self.kernel.batches(points)])
