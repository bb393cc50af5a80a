"""The known frameworks and their labels, as arrays to learn from."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.descriptors.known import GEOMETRIES
from zeolit.store.labelling import LabelRule, Literature
from zeolit.synthesis.catalogue import Catalogue


@dataclass(frozen=True, eq=False)
class Dataset:
    """A row for each known framework of one geometry, labelled or not."""

    reference: str
    rule: LabelRule
    elements: list[str]
    codes: list[str]
    amd: Floats
    features: Floats
    """By geometry, framework and feature. A framework with one geometry has it twice."""
    fractions: Floats
    papers: Ints
    """0 for a framework that has no labels."""

    @classmethod
    def of(cls, literature: Literature, catalogue: Catalogue, reference: str) -> "Dataset":
        """Elements are chosen here, before any framework is held out."""
        known, elements = catalogue.known(reference), literature.modelled_elements()
        geometries = [known.by_code | catalogue.known(name).by_code for name in GEOMETRIES]
        fractions = [literature.fractions(code) or {} for code in known.codes]
        return cls(
            reference,
            literature.rule,
            elements,
            known.codes,
            known.amd,
            np.array([[rows[code].features for code in known.codes] for rows in geometries]),
            np.array([[shares.get(name, 0.0) for name in elements] for shares in fractions]),
            np.array([len(literature.papers(code)) for code in known.codes]),
        )

    @property
    def labels(self) -> Mask:
        """By framework and element."""
        return self.fractions >= self.rule.threshold

    def where(self, keep: Mask) -> "Dataset":
        """Some of the frameworks."""
        return replace(
            self,
            codes=[code for code, kept in zip(self.codes, keep, strict=True) if kept],
            amd=self.amd[keep],
            features=self.features[:, keep],
            fractions=self.fractions[keep],
            papers=self.papers[keep],
        )

    def without(self, codes: Iterable[str]) -> "Dataset":
        """The other frameworks."""
        return self.where(~np.isin(self.codes, list(codes)))

    def labelled(self) -> "Dataset":
        """The frameworks that have a usable recipe."""
        return self.where(self.papers > 0)

    def fingerprints(self, graded: bool) -> dict[str, str]:
        """For each element, a hash of what a model learns from: the labels or, if it is `graded`,
        the fractions and the numbers of papers."""
        values = self.fractions.round(9) if graded else self.labels
        frameworks = json.dumps([self.codes, (self.papers if graded else self.papers > 0).tolist()])
        return {
            name: hashlib.sha256(f"{frameworks}{column}".encode()).hexdigest()
            for name, column in zip(self.elements, values.T.tolist(), strict=True)
        }
