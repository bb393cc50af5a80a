"""A model of a property as the mean of what each site contributes, and its file."""

from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.atlas.environments import DESCRIPTORS, block_values
from zeolit.atlas.geometry import Geometry
from zeolit.atlas.kernel import SparseKernel
from zeolit.atlas.ridge import Ridge
from zeolit.atlas.selection import Embedding
from zeolit.descriptors.sites import TSites
from zeolit.descriptors.soap import SITE_SOAP
from zeolit.learn.files import ModelFormat
from zeolit.resources import REFERENCE, File

FORMAT = ModelFormat("zeolit atlas model", 1)
BUILT_IN_FILE = "atlas_energy.npz"
_PARTS = {"embedding": Embedding, "kernel": SparseKernel, "ridge": Ridge, "geometry": Geometry}


class Estimate(NamedTuple):
    """For one structure. The numbers are None where the model withholds them."""

    predicted: float | None
    uncertainty: float | None
    in_domain: bool
    contributions: Floats | None


@dataclass(frozen=True, eq=False)
class AtlasModel:
    """Sparse kernel ridge regression over the sites of a structure."""

    target: str
    descriptor: str
    structures: int
    seed: int
    targets_sha256: str
    embedding: Embedding
    kernel: SparseKernel
    ridge: Ridge
    geometry: Geometry
    withholds: bool = False
    """Whether a structure outside the domain gets no number."""

    def estimate(self, sites: TSites) -> Estimate:
        """For one structure."""
        values = [block_values(sites, block) for block in DESCRIPTORS[self.descriptor]]
        return self.of_points(self.embedding.points(values), sites)

    def of_points(self, points: Floats, sites: TSites) -> Estimate:
        """The same, for sites that are embedded already."""
        contributions, uncertainty = self._evaluate(points, sites.shares)
        in_domain = uncertainty <= self.ridge.training_uncertainty or (
            uncertainty <= self.ridge.usual_uncertainty and self.geometry.holds(sites.framework)
        )
        if self.withholds and (not in_domain or sites.framework.interrupted):
            return Estimate(None, None, False, None)
        return Estimate(float(sites.shares @ contributions), uncertainty, in_domain, contributions)

    def _evaluate(self, points: Floats, shares: Floats) -> tuple[Floats, float]:
        parts, mean, start = [], np.zeros(len(self.kernel.anchors)), 0
        for batch in self.kernel.batches(points):
            parts.append(batch @ self._coefficients + self.ridge.intercept)
            mean += shares[start : (start := start + len(batch))] @ batch
        return np.concatenate(parts), self._bar.uncertainty(self.kernel.whitened(mean))

    @cached_property
    def _coefficients(self) -> Floats:
        return self.kernel.coefficients(self.ridge.weights)

    @cached_property
    def _bar(self) -> Ridge:
        """In double precision once, and not again for each structure."""
        return replace(self.ridge, explaining=self.ridge.explaining.astype(float))

    def save(self, path: File) -> None:
        """Write the model as NPZ."""
        FORMAT.save(path, *self._parts())

    def to_bytes(self) -> bytes:
        """The content of the model's file, uncompressed."""
        return FORMAT.to_bytes(*self._parts(), compressed=False)

    def _parts(self) -> tuple[dict[str, Any], dict[str, Any]]:
        about = {x.name: getattr(self, x.name) for x in fields(self) if x.name not in _PARTS}
        about["soap"] = _soap_settings(self.descriptor)
        arrays = {
            f"{part}.{x.name}": getattr(getattr(self, part), x.name)
            for part, kind in _PARTS.items()
            for x in fields(kind)
        }
        return about, arrays | {"kernel.anchors": self.kernel.anchors.astype(np.float32)}

    @classmethod
    def load(cls, path: File) -> "AtlasModel":
        """Read a file that `save` or `zeolit atlas fit` wrote."""
        with FORMAT.opened(path) as (about, arrays):
            if about.pop("soap") != _soap_settings(about["descriptor"]):
                raise ValueError("its SOAP settings are not zeolit's")
            for part, kind in _PARTS.items():
                values = [arrays[f"{part}.{x.name}"] for x in fields(kind)]
                if not all(np.isfinite(x).all() for x in values):
                    raise ValueError("it holds a value that is not a number")
                about[part] = kind(*(x if x.ndim else float(x) for x in values))
            model = cls(**about)
            # This goes through every array, so those that don't match are found now.
            model._evaluate(model.embedding.centre[None] * model.embedding.scale, np.ones(1))
        return model


ModelChoice = AtlasModel | File | None


def choose_model(model: ModelChoice) -> AtlasModel:
    """The given model, or else the built-in one for the energy."""
    if model is None:
        return built_in_model()
    return model if isinstance(model, AtlasModel) else AtlasModel.load(model)


def asked_model(energy: bool | ModelChoice) -> AtlasModel | None:
    """The built-in model for True, and none for False."""
    return choose_model(None if energy is True else energy) if energy else None


@cache
def built_in_model() -> AtlasModel:
    """The energy in kJ/mol Si above quartz, for silica relaxed with a neural network potential."""
    return AtlasModel.load(REFERENCE / BUILT_IN_FILE)


def _soap_settings(descriptor: str) -> list[list[float]]:
    kinds = [SITE_SOAP[block] for block in DESCRIPTORS[descriptor] if block in SITE_SOAP]
    return [[*kind[:4], *(kind.fading or ())] for kind in kinds]
