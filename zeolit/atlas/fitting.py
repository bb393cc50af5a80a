"""Fitting an atlas model, with its settings chosen by five-fold cross-validation."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from zeolit.arrays import Floats, Ints
from zeolit.atlas.environments import Environments, blocks_of, environments
from zeolit.atlas.geometry import Geometry
from zeolit.atlas.kernel import SparseKernel
from zeolit.atlas.model import AtlasModel
from zeolit.atlas.ridge import Ridge
from zeolit.atlas.selection import Embedding, representatives, require_skmatter
from zeolit.atlas.targets import Property, Target, with_property
from zeolit.crystal.inputs import Inputs
from zeolit.errors import OnFailure, UsageError, ZeolitError, raise_failure
from zeolit.parallel import Progress, map_in_threads, silently

ANCHORS, MAX_ANCHORS = 1000, 5000
LEAST_STRUCTURES = 10
WIDEST, WIDTHS = 0.01, 4
"""γ of exp(−γ d²) is 0.01, 0.05, 0.25 or 1.25. The descriptor has a total variance of about 1."""
BLOCK_WEIGHTS: dict[int, list[tuple[float, ...]]] = {1: [(1.0,)], 2: [(1.0, 0.1), (0.1, 1.0)]}
SAMPLE_SITES = 40_000
_SEARCH_STRUCTURES = 2000


def fit(
    inputs: Inputs,
    target: Target,
    *,
    column: str | None = None,
    descriptor: str = "multiscale",
    anchors: int = ANCHORS,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> AtlasModel:
    """Learn `"volume"`, a column of a table, or values by name, as a mean over T sites.

    `anchors` is the number of representative environments.
    """
    blocks = blocks_of(descriptor)
    described = with_environments(inputs, target, column, blocks, jobs, on_failure, progress)
    if not 2 <= anchors <= MAX_ANCHORS:
        raise UsageError(f"anchors must be between 2 and {MAX_ANCHORS:,}, not {anchors}")
    with described as (found, wanted):
        model = fitted(found, wanted, descriptor, anchors, seed, jobs)
    if not model.ridge.error < model.ridge.baseline_error:
        logging.getLogger("zeolit").warning(
            "In cross-validation this model is no better than the median of %s.", model.target
        )
    return model


@contextmanager
def with_environments(
    inputs: Inputs,
    target: Target,
    column: str | None,
    blocks: Sequence[str],
    jobs: int | None,
    on_failure: OnFailure,
    progress: Progress,
) -> Iterator[tuple[Environments, Property]]:
    """The described inputs and their values.

    Meanwhile linear algebra runs on one thread, so that its rounding is the same for any `jobs`.
    """
    require_skmatter()
    listed, wanted = with_property(inputs, target, column, on_failure)
    with (
        environments(listed, blocks, jobs, on_failure, progress) as found,
        threadpool_limits(1, "blas"),
    ):
        yield found, wanted


def with_values(values: Floats, least: int) -> Ints:
    """The structures that have a value, if there are enough of them."""
    known = np.flatnonzero(np.isfinite(values))
    if len(known) < least:
        raise ZeolitError(f"this needs {least} structures with a value, and has {len(known)}")
    return known


def fitted(
    found: Environments,
    wanted: Property,
    descriptor: str,
    anchors: int,
    seed: int,
    jobs: int | None,
) -> AtlasModel:
    """The model for structures that are described already."""
    values, blocks = wanted.of(found.structures), blocks_of(descriptor)
    training = with_values(values, LEAST_STRUCTURES)
    embedding = Embedding.fit(found, blocks, training, seed)
    points = embedding.all_points(found, blocks)
    chosen = representatives(points[found.sites_in(training, SAMPLE_SITES, seed)], anchors)

    def trials(rows: Ints, widths: int, widest: SparseKernel) -> list[tuple[SparseKernel, Ridge]]:
        each = enumerate(widest.features(points, found.averaging[rows], widths))
        return [(widest.narrowed(n), Ridge.fit(x, values[rows], seed)) for n, x in each]

    some = np.sort(np.random.default_rng(seed).permutation(training)[:_SEARCH_STRUCTURES])
    bases = kernels(chosen, embedding.block_of)
    tried = chain.from_iterable(map_in_threads(partial(trials, some, WIDTHS), bases, jobs))
    kernel, ridge = min(tried, key=lambda pair: pair[1].error)
    if len(some) < len(training):
        ((kernel, ridge),) = trials(training, 1, kernel)
    digest = hashlib.sha256(values[training].tobytes()).hexdigest()
    geometry = Geometry.fit([found.structures[n].sites.framework for n in some])
    return AtlasModel(
        wanted.name, descriptor, len(training), seed, digest, embedding, kernel, ridge, geometry
    )


def kernels(anchors: Floats, block_of: Any) -> Iterator[SparseKernel]:
    """The kernels that cross-validation chooses among, each with its `narrowed` ones."""
    for weights in BLOCK_WEIGHTS[block_of.max() + 1]:
        yield SparseKernel(anchors, np.sqrt(WIDEST) * np.array(weights)[block_of])
