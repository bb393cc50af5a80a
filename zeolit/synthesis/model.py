"""A trained synthesis model, and its file."""

import io
import json
import logging
import os
import zipfile
import zlib
from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import feature_list
from zeolit.errors import ZeolitError
from zeolit.learn.blend import Blend
from zeolit.learn.kernel import KernelRegression
from zeolit.learn.trees import PackedTrees
from zeolit.resources import REFERENCE, replacing
from zeolit.store.database import DatabasePath, database_path, reading
from zeolit.store.labelling import LabelRule
from zeolit.synthesis.dataset import Dataset

METHODS = ("default", "paper")
FORMAT, FORMAT_VERSION = "zeolit synthesis model", 1
DOMAIN_QUANTILE = 0.98
_MAX_UNPACKED_BYTES = 2**30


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

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as NPZ."""
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.to_bytes())

    def to_bytes(self, compressed: bool = True) -> bytes:
        """The content of the model's file. Nothing in it is pickled."""
        facts = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _NOT_JSON}
        about = {"format": FORMAT, "version": FORMAT_VERSION, **facts, "rule": asdict(self.rule)}
        arrays: dict[str, Any] = {"amd": self.amd, **asdict(self.trees)}
        if self.blend:
            arrays |= asdict(self.blend.kernel)
            arrays |= {"slopes": self.blend.slopes, "intercepts": self.blend.intercepts}
        file = io.BytesIO()
        (np.savez_compressed if compressed else np.savez)(
            file, allow_pickle=False, about=json.dumps(about), **arrays
        )
        return file.getvalue()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "SynthesisModel":
        """Read a file that `save` or `zeolit train -o` wrote."""
        try:
            return cls.from_bytes(Path(path).read_bytes(), os.fspath(path))
        except OSError as error:
            raise ZeolitError(f"{path}: can't be read: {error.strerror}") from None

    @classmethod
    def from_bytes(cls, content: bytes, origin: str) -> "SynthesisModel":
        """The inverse of `to_bytes`. The arrays are checked, since the kernels trust them."""
        try:
            unpacked = sum(x.file_size for x in zipfile.ZipFile(io.BytesIO(content)).infolist())
            if unpacked > _MAX_UNPACKED_BYTES:
                raise ValueError("it is too large")
            arrays = np.load(io.BytesIO(content), allow_pickle=False)
            about = json.loads(str(arrays["about"]))
            if about.pop("format") != FORMAT:
                raise ValueError("it is another kind of model")
            if about.pop("version") > FORMAT_VERSION:
                raise ZeolitError(f"{origin} was written by a newer zeolit. Upgrade zeolit")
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
        except (ArithmeticError, LookupError, TypeError, ValueError, *_ZIP_ERRORS) as error:
            raise ZeolitError(f"{origin} is not a zeolit model, or is damaged ({error})") from None
        return model


_NOT_JSON = "amd", "trees", "blend"
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError

ModelChoice = SynthesisModel | str | os.PathLike[str] | None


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
