"""Learning curves: each descriptor's held-out error against the number of training structures."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.atlas.environments import DESCRIPTORS, Environments, blocks_of
from zeolit.atlas.fitting import (
    ANCHORS,
    LEAST_STRUCTURES,
    SAMPLE_SITES,
    WIDTHS,
    kernels,
    with_environments,
    with_values,
)
from zeolit.atlas.mapping import principal_components
from zeolit.atlas.ridge import Ridge
from zeolit.atlas.selection import Embedding, representatives
from zeolit.atlas.targets import Target
from zeolit.crystal.inputs import Inputs
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.learn.splits import FOLDS, random_folds
from zeolit.parallel import Progress, map_in_threads, silently, with_progress
from zeolit.rows import to_frame
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

CURVES = (*DESCRIPTORS, "soap-6:10", "soap-6:4", "soap-3.5:10", "soap-3.5:4")
"""After a colon comes the number of kernel principal components that are kept."""
BASELINE = "median"
_MAX_COMPONENTS = 200


def curves(
    inputs: Inputs,
    target: Target,
    *,
    column: str | None = None,
    descriptors: str | Iterable[str] = (),
    sizes: Iterable[int] = (),
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> "pd.DataFrame":
    """The five-fold mean absolute error for each descriptor and number of training structures.

    Columns, anchors, components and settings are all chosen without the fold that is scored. The
    last size is always the whole training part, and the last curve predicts its median.
    """
    names = list(dict.fromkeys(as_list(descriptors))) or list(CURVES)
    variants: dict[str, dict[str, int]] = {}  # Those of one descriptor share much of their work.
    for name in names:
        descriptor, count = _parsed(name)
        variants.setdefault(descriptor, {})[name] = count
    blocks = [block for descriptor in variants for block in blocks_of(descriptor)]
    described = with_environments(inputs, target, column, blocks, jobs, on_failure, silently)
    with described as (found, wanted):
        values = wanted.of(found.structures)
        known = with_values(values, 2 * LEAST_STRUCTURES)
        folds = random_folds(len(known), seed)
        steps = _steps(sizes, len(known) - np.bincount(folds).max())

        def errors(task: tuple[str, int]) -> dict[tuple[str, int], Floats]:
            descriptor, fold = task
            training = np.random.default_rng([seed, fold]).permutation(known[folds != fold])
            parts, test = [*(training[:n] for n in steps[:-1]), training], known[folds == fold]
            predicted = {
                name: _predictions(feature_sets, values, parts, test, seed)
                for name, feature_sets in _feature_sets(
                    found, descriptor, variants[descriptor], training, seed
                )
            }
            predicted[BASELINE] = np.array([[np.median(values[part])] for part in parts])
            return {(name, fold): np.abs(x - values[test]).sum(1) for name, x in predicted.items()}

        tasks = list(product(variants, range(FOLDS)))
        results = with_progress(map_in_threads(errors, tasks, jobs), len(tasks), progress)
        sums = {key: by_size for result in results for key, by_size in result.items()}
    table = to_frame(
        {
            "descriptor": name,
            "structures": size,
            "mae": by_fold.sum() / len(known),
            "mae_sd": (by_fold / np.bincount(folds)).std(ddof=1),
        }
        for name in [*names, BASELINE]
        for size, by_fold in zip(
            steps, np.transpose([sums[name, fold] for fold in range(FOLDS)]), strict=True
        )
    )
    table.attrs = {"figure": "curves", "target": wanted.name}
    return table


def _parsed(name: str) -> tuple[str, int]:
    descriptor, colon, count = name.partition(":")
    if colon and not (count.isdecimal() and 1 <= int(count) <= _MAX_COMPONENTS):
        raise UsageError(f"{name}: the number of components must be from 1 to {_MAX_COMPONENTS}")
    return descriptor, int(count or 0)


def _steps(sizes: Iterable[int], most: int) -> list[int]:
    usual = [n * 10**power for power in range(1, 6) for n in (1, 3) if n * 10**power < most / 1.3]
    asked = sorted(set(sizes)) or usual
    if asked and asked[0] < LEAST_STRUCTURES:
        raise UsageError(f"a model needs at least {LEAST_STRUCTURES} structures, not {asked[0]}")
    return [*(size for size in asked if size < most), int(most)]


def _predictions(
    feature_sets: Iterable[Floats], values: Floats, parts: list[Ints], test: Ints, seed: int
) -> Floats:
    """For the test structures, from a model on each part, with the features that suit it best."""
    least, predicted = np.full(len(parts), np.inf), np.empty((len(parts), len(test)))
    for features in feature_sets:
        for step, part in enumerate(parts):
            ridge = Ridge.fit(features[part], values[part], seed)
            if ridge.error < least[step]:
                least[step], predicted[step] = ridge.error, ridge.predict(features[test])
    return predicted


def _feature_sets(
    found: Environments, descriptor: str, counts: dict[str, int], training: Ints, seed: int
) -> Iterator[tuple[str, Iterator[Floats]]]:
    """For each variant, by its count of components, every structure's features by each kernel."""

    def under_each_kernel(points: Floats, anchors: Floats, block_of: Ints) -> Iterator[Floats]:
        for kernel in kernels(anchors, block_of):
            yield from kernel.features(points, found.averaging, WIDTHS)

    embedding = Embedding.fit(found, blocks_of(descriptor), training, seed)
    points = embedding.all_points(found, blocks_of(descriptor))
    sample = found.sites_in(training, SAMPLE_SITES, seed)
    anchors = representatives(points[sample], ANCHORS)
    if most := max(counts.values()):
        components = principal_components(points[sample], anchors, most).transform(points)
    for name, count in counts.items():
        if count:
            cut = Embedding.of([components[sample, :count]])
            few = cut.points([components[:, :count]])
            yield name, under_each_kernel(few, representatives(few[sample], ANCHORS), cut.block_of)
        else:
            yield name, under_each_kernel(points, anchors, embedding.block_of)
