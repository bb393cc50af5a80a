"""The cloud of a set's sites: their kernel principal components, volumes and energies."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.atlas.environments import Environments, Structure, blocks_of
from zeolit.atlas.fitting import ANCHORS, SAMPLE_SITES, fitted, with_environments
from zeolit.atlas.kernel import Components, SparseKernel
from zeolit.atlas.model import AtlasModel, ModelChoice, choose_model
from zeolit.atlas.prediction import say_withheld
from zeolit.atlas.selection import Embedding, representatives
from zeolit.atlas.targets import VOLUME, Property, Target
from zeolit.crystal.inputs import Inputs
from zeolit.errors import OnFailure, UsageError, ZeolitError, raise_failure
from zeolit.parallel import Progress, silently
from zeolit.rows import to_frame

if TYPE_CHECKING:
    import pandas as pd

COMPONENTS, SHOWN = 10, 3
_WIDTH = 0.05
_LEAST_FOR_VOLUMES = 30
_FOR_ENERGIES = "multiscale"
_FOR_VOLUMES = "soap-6"
"""A wider descriptor predicts the whole better, but no longer tells which site has the room."""


@dataclass(frozen=True, eq=False)
class Cloud:
    """The atlas of a set of structures."""

    sites: "pd.DataFrame"
    """A row for each site, with `kpc1` to `kpc3`, `volume` and `energy`."""
    structures: "pd.DataFrame"
    """`name`, `volume` and `energy`, which is the table's or else the model's."""
    components: "pd.DataFrame"
    """The share of the variance of each of ten, and its correlations to volume and energy."""
    described: list[Structure]
    descriptor: str
    energy: str
    """The name of the property that stands under `energy`."""
    splits_volume: bool
    """False if there were too few structures, so that each site has its structure's volume."""


def cloud(
    inputs: Inputs,
    *,
    energy: Target | None = None,
    column: str | None = None,
    model: ModelChoice = None,
    descriptor: str = "soap-6",
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> Cloud:
    """Place every distinct site. Volumes of sites come from a model fitted to these structures.

    Their energies come from one fitted to the table `energy`, from `model`, or from the built-in
    model where that is reliable.
    """
    if energy is not None and model is not None:
        raise UsageError("give a table of energies or a model of them, not both")
    energy_model = choose_model(model)
    kinds = descriptor, _FOR_ENERGIES, _FOR_VOLUMES, energy_model.descriptor
    blocks = [block for kind in kinds for block in blocks_of(kind)]
    target = VOLUME if energy is None else energy
    with with_environments(inputs, target, column, blocks, jobs, on_failure, progress) as pair:
        found, given = pair
        if not found.structures:
            raise ZeolitError("there is no structure to map")
        if energy is not None:
            energy_model = fitted(found, given, _FOR_ENERGIES, ANCHORS, seed, jobs)
        energies, volumes = _contributions(found, energy_model), _volumes(found, seed, jobs)
        everything = np.arange(len(found.structures))
        embedding = Embedding.fit(found, blocks_of(descriptor), everything, seed)
        points = embedding.all_points(found, blocks_of(descriptor))
        sample = points[found.sites_in(everything, SAMPLE_SITES, seed)]
        principal = principal_components(sample, representatives(sample, ANCHORS), COMPONENTS)
        places = principal.transform(points)

    sites = to_frame(
        {"name": x.name, **row} for x in found.structures for row in x.sites.rows()
    ).assign(**{f"kpc{n + 1}": places[:, n] for n in range(SHOWN)}, volume=volumes, energy=energies)
    totals = found.averaging @ energies
    say_withheld(int(np.isnan(totals).sum()), len(totals))
    structures = to_frame({"name": x.name, "volume": x.volume} for x in found.structures)
    structures["energy"] = totals if energy is None else given.of(found.structures)
    components = to_frame(
        {
            "component": n + 1,
            "variance": principal.variances[n],
            "volume": _correlation(places[:, n], volumes),
            "energy": _correlation(places[:, n], energies),
        }
        for n in range(COMPONENTS)
    )
    return Cloud(
        *(sites, structures, components, found.structures, descriptor, energy_model.target),
        splits_volume=len(found.structures) >= _LEAST_FOR_VOLUMES,
    )


def principal_components(points: Floats, anchors: Floats, count: int) -> Components:
    """Kernel PCA of some embedded sites."""
    stretch = np.full(points.shape[1], np.sqrt(_WIDTH))
    return Components.fit(SparseKernel(anchors, stretch), points, count)


def _volumes(found: Environments, seed: int, jobs: int | None) -> Floats:
    if len(found.structures) >= _LEAST_FOR_VOLUMES:
        model = fitted(found, Property(VOLUME), _FOR_VOLUMES, ANCHORS, seed, jobs)
        return _contributions(found, model)
    logging.getLogger("zeolit").info(
        "With fewer than %d structures, each site has its structure's volume.", _LEAST_FOR_VOLUMES
    )
    return Property(VOLUME).of(found.structures)[found.owners]


def _contributions(found: Environments, model: AtlasModel) -> Floats:
    """NaN where the model withholds them."""
    points = model.embedding.all_points(found, blocks_of(model.descriptor))
    values, start = np.full(len(points), np.nan), 0
    for structure in found.structures:
        own = slice(start, start := start + len(structure.sites))
        estimate = model.of_points(points[own], structure.sites)
        if estimate.contributions is not None:
            values[own] = estimate.contributions
    return values


def _correlation(first: Floats, second: Floats) -> float:
    known = np.isfinite(second)
    if known.sum() < 3 or min(np.ptp(first[known]), np.ptp(second[known])) < 1e-9:
        return np.nan
    return float(np.corrcoef(first[known], second[known])[0, 1])
