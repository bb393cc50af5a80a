"""A trained synthesis model, and its file."""

import logging
from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import feature_list
from zeolit.learn.blend import Blend
from zeolit.learn.files import ModelFormat
from zeolit.learn.kernel import KernelRegression
from zeolit.learn.trees import PackedTrees
from zeolit.resources import REFERENCE, File
from zeolit.store.database import DatabasePath, database_path, reading
from zeolit.store.labelling import LabelRule
from zeolit.synthesis.dataset import Dataset

METHODS = ("default", "paper")
FORMAT = ModelFormat("zeolit synthesis model", 1)
DOMAIN_QUANTILE = 0.98


@dataclass(frozen=True, eq=False)
class SynthesisModel:
    """A balanced ensemble for each element and, in the default method, their calibrated blend."""

    method: str
    seed: int
    reference: str
    """The geometry of the known frameworks: `idealized` or `relaxed`."""
    rule: LabelRule
    labels_sha256: dict[str, str]
    excluded: list[str]
    elements: list[str]
    frameworks: list[str]
    """The known frameworks that a structure is compared with."""
    features: list[str]
    """Empty in the paper's method, whose features are the AMD distances to `frameworks`."""
    amd: Floats
    trees: PackedTrees
    """The same number of classifiers for each element, element by element."""
    blend: Blend | None

    @property
    def members(self) -> int:
        """The number of classifiers for each element."""
        return len(self.trees) // len(self.elements)

    def ensemble(self, element: str) -> PackedTrees:
        """One element's classifiers."""
        start = self.elements.index(element) * self.members
        return self.trees.part(start, start + self.members)

    def inputs(self, amd: Floats, features: Floats) -> Floats:
        """The model's own features, from structures' AMD and their whole feature vectors."""
        return chebyshev(amd, self.amd) if self.blend is None else features[:, self._columns]

    def score(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The probability, and the share of classifiers that vote yes, by structure and element."""
        votes = self.trees.probabilities(inputs).reshape(
            len(inputs), len(self.elements), self.members
        )
        mean, agreement = votes.mean(axis=2), (votes >= 0.5).mean(axis=2)
        return mean if self.blend is None else self.blend.probabilities(inputs, mean), agreement

    def unlikeness(self, inputs: Floats) -> Floats:
        """How far each structure is from each of `frameworks`, as this model sees it."""
        return inputs if self.blend is None else self.blend.kernel.distances(inputs)

    def in_domain(self, inputs: Floats) -> Mask:
        """Whether a structure is as close to a known framework as those are to each other."""
        return np.asarray(self.unlikeness(inputs).min(axis=1) <= self._domain_radius)

    def outdated_elements(self, data: Dataset) -> list[str]:
        """The elements that would be trained on other labels now, or have joined or left."""
        now = data.without(self.excluded).fingerprints(graded=self.blend is not None)
        return sorted({name for name, _ in now.items() ^ self.labels_sha256.items()})

    @cached_property
    def _columns(self) -> list[int]:
        names = [feature.name for feature in feature_list()]
        return [names.index(name) for name in self.features]

    @cached_property
    def _domain_radius(self) -> float:
        between = self.blend.kernel.spacing() if self.blend else chebyshev(self.amd, self.amd)
        nearest = np.sort(np.partition(between, 1, axis=1)[:, 1])
        return float(nearest[int(DOMAIN_QUANTILE * (len(nearest) - 1))])

    def save(self, path: File) -> None:
        """Write the model as NPZ."""
        FORMAT.save(path, *self._parts())

    def to_bytes(self, compressed: bool = True) -> bytes:
        """The content of the model's file."""
        return FORMAT.to_bytes(*self._parts(), compressed)

    def _parts(self) -> tuple[dict[str, Any], dict[str, Any]]:
        facts = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _NOT_JSON}
        arrays: dict[str, Any] = {"amd": self.amd, **asdict(self.trees)}
        if self.blend:
            arrays |= asdict(self.blend.kernel)
            arrays |= {"slopes": self.blend.slopes, "intercepts": self.blend.intercepts}
        return facts | {"rule": asdict(self.rule)}, arrays

    @classmethod
    def load(cls, path: File) -> "SynthesisModel":
        """Read a file that `save` or `zeolit train -o` wrote."""
        return cls.from_bytes(None, path)

    @classmethod
    def from_bytes(cls, content: bytes | None, origin: File) -> "SynthesisModel":
        """The inverse of `to_bytes`. The arrays are checked, since the kernels trust them."""
        with FORMAT.opened(origin, content) as (about, arrays):
            trees = PackedTrees(
                arrays["feature"].astype(np.int16),
                arrays["value"].astype(np.float32),
                arrays["nodes"].astype(np.int64),
            )
            about["rule"] = LabelRule(**about["rule"])
            blend = None
            if about["features"]:
                kernel = KernelRegression(*(arrays[f.name] for f in fields(KernelRegression)))
                blend = Blend(kernel, arrays["slopes"], arrays["intercepts"])
            model = cls(**about, amd=np.asfortranarray(arrays["amd"]), trees=trees, blend=blend)
            trees.check(len(model.features or model.frameworks))
            if len(trees) % len(model.elements) or len(model.amd) != len(model.frameworks):
                raise ValueError("its arrays don't match")
            if blend:
                blend.check(len(model.frameworks), len(model._columns), len(model.elements))
        return model


_NOT_JSON = "amd", "trees", "blend"

ModelChoice = SynthesisModel | File | None


@cache
def built_in_model() -> SynthesisModel:
    """The model that ships with zeolit, trained on the built-in labels."""
    return SynthesisModel.load(REFERENCE / "default.npz")


def choose_model(model: ModelChoice, db: DatabasePath) -> SynthesisModel:
    """The given model, or the database's, or the built-in one."""
    if model is not None:
        return model if isinstance(model, SynthesisModel) else SynthesisModel.load(model)
    with reading(db) as database:
        query = "SELECT npz FROM models WHERE name = 'synthesis'"
        stored = database and database.execute(query).fetchone()
    if not stored:
        return built_in_model()
    own = SynthesisModel.from_bytes(stored[0], f"the model in {database_path(db)}")
    if own.excluded:
        logging.getLogger("zeolit").warning(
            "The database's model was trained without %s.", ", ".join(own.excluded)
        )
    return own
