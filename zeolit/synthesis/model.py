"""A trained synthesis model, and its file."""

import hashlib
import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from zeolit.arrays import Floats
from zeolit.descriptors.distances import chebyshev
from zeolit.errors import ZeolitError
from zeolit.learn.trees import PackedTrees
from zeolit.resources import REFERENCE, replacing
from zeolit.store.labelling import LabelRule, Literature

FORMAT, FORMAT_VERSION = "zeolit synthesis model", 1
_MAX_UNPACKED_BYTES = 2**30


@dataclass(frozen=True, eq=False)
class SynthesisModel:
    """An ensemble for each element, on AMD distances to the known frameworks."""

    method: str
    seed: int
    reference: str
    """The geometry of the known frameworks: `idealized` or `relaxed`."""
    rule: LabelRule
    labels_sha256: str
    excluded: list[str]
    elements: list[str]
    frameworks: list[str]
    """The known frameworks, in the order of the features."""
    amd: Floats
    trees: PackedTrees
    """The same number of classifiers for each element, element by element."""

    def distances(self, amd: Floats) -> Floats:
        """The features: from each AMD vector to each known framework."""
        return chebyshev(amd, self.amd)

    def probabilities(self, distances: Floats) -> Floats:
        """Every classifier's probability, by structure, element and ensemble member."""
        return self.trees.probabilities(distances).reshape(len(distances), len(self.elements), -1)

    def is_current(self, literature: Literature) -> bool:
        """Whether training now would use the labels that this model was trained on."""
        return self.labels_sha256 == labels_hash(literature, self.frameworks)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as NPZ."""
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.to_bytes())

    def to_bytes(self) -> bytes:
        """The content of the model's file. Nothing in it is pickled."""
        facts = {name: x for name, x in vars(self).items() if name not in ("amd", "trees")}
        about = {"format": FORMAT, "version": FORMAT_VERSION, **facts, "rule": asdict(self.rule)}
        trees, file = self.trees, io.BytesIO()
        arrays: dict[str, Any] = {
            "feature": trees.feature,
            "value": trees.value,
            "nodes": trees.nodes,
        }
        np.savez_compressed(
            file, allow_pickle=False, about=json.dumps(about), amd=self.amd, **arrays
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
            model = cls(**about, amd=np.asfortranarray(arrays["amd"]), trees=trees)
            trees.check(len(model.frameworks))
            if len(trees) % len(model.elements) or len(model.amd) != len(model.frameworks):
                raise ValueError("its arrays don't match")
        except (ArithmeticError, LookupError, TypeError, ValueError, *_ZIP_ERRORS) as error:
            raise ZeolitError(f"{origin} is not a zeolit model, or is damaged ({error})") from None
        return model


_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError


@cache
def built_in_model() -> SynthesisModel:
    """The model that ships with zeolit, trained on the built-in labels."""
    return SynthesisModel.load(REFERENCE / "paper.npz")


def labels_hash(literature: Literature, frameworks: Iterable[str]) -> str:
    """A fingerprint of the labels that a model of these frameworks is trained on."""
    elements = literature.modelled_elements()
    made_with = {code: literature.made_with(code) for code in frameworks}
    table = {
        code: [name in used for name in elements]
        for code, used in made_with.items()
        if used is not None
    }
    return hashlib.sha256(json.dumps([elements, table], sort_keys=True).encode()).hexdigest()
