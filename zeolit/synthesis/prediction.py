"""Predicting the synthesis elements of structures, with their nearest known precedents."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.atlas.model import AtlasModel, asked_model
from zeolit.atlas.prediction import ENERGY_COLUMNS, energy_columns, say_withheld
from zeolit.crystal.inputs import Entry, Inputs, entries
from zeolit.crystal.reading import map_entries
from zeolit.crystal.structure import Framework
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.known import Description, built_in_description
from zeolit.errors import OnFailure, StructureError, raise_failure
from zeolit.resources import File
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath
from zeolit.store.labelling import Literature
from zeolit.synthesis.catalogue import Catalogue, describe_entry
from zeolit.synthesis.dataset import Dataset
from zeolit.synthesis.model import ModelChoice, SynthesisModel, choose_model

if TYPE_CHECKING:
    import pandas as pd

NEIGHBOURS_SHOWN = 3
DOIS_SHOWN = 3


@dataclass(frozen=True, eq=False)
class Predictor:
    """A model, with the known frameworks and the literature that its rows refer to."""

    model: SynthesisModel
    catalogue: Catalogue
    literature: Literature
    data: Dataset
    _precedents: dict[str, Row] = field(default_factory=dict)

    @classmethod
    def load(cls, model: ModelChoice, db: DatabasePath) -> "Predictor":
        """Without `model`, the database's own model is used, or else the built-in one."""
        chosen, catalogue = choose_model(model, db), Catalogue.load(db)
        literature = Literature.load(db, chosen.rule)
        data = Dataset.of(literature, catalogue, chosen.reference)
        if chosen.outdated_elements(data):
            logging.getLogger("zeolit").warning(
                "The labels have changed since this model was trained. "
                "Run `zeolit train` to use them."
            )
        return cls(chosen, catalogue, literature, data)

    def needs_topology(self, identify: bool) -> bool:
        """Whether a structure's net is worked out, for its code or for the model."""
        return identify or self.model.blend is not None

    def describe(
        self, inputs: Inputs, jobs: int | None, on_failure: OnFailure, identify: bool = True
    ) -> Iterator[list[Description]]:
        """What the model needs of each structure, in batches."""
        topology = self.needs_topology(identify)
        return self.catalogue.describe(
            inputs, jobs, on_failure, geometry=self.model.reference, topology=topology
        )

    def structures(self, inputs: Inputs) -> Iterator[tuple[Description, Framework | None]]:
        """Each input that can be described, with its atoms unless it is a code that has none here.

        Failures are passed over, for the pass that makes the rows reports them.
        """
        for entry in entries(self.catalogue.resolve(inputs)):
            framework = None
            with suppress(StructureError):
                framework = entry.framework()
            if known := built_in_description(entry.code, self.model.reference):
                yield known, framework
            elif framework:
                yield Description.of(framework), framework

    def inputs(self, batch: Sequence[Description]) -> Floats:
        """The model's features for each structure."""
        features = np.array([x.features for x in batch]) if self.model.blend else np.empty(0)
        return self.model.inputs(np.array([x.amd for x in batch]), features)

    @cached_property
    def columns(self) -> list[str]:
        """The keys of a row."""
        elements = self.model.elements
        return [
            *("name", *elements, *(f"{element}_agreement" for element in elements)),
            *("nearest", "nearest_distance", "framework", "in_domain", "topology_key"),
            *("literature", "neighbours", "path"),
        ]

    def rows(self, batch: Sequence[Description], identify: bool = True) -> Iterator[Row]:
        """The rows of `predict`."""
        model, inputs = self.model, self.inputs(batch)
        amd = chebyshev(np.array([x.amd for x in batch]), model.amd) if model.blend else inputs
        for structure, scores, nearest, distance, in_domain, neighbours in zip(
            batch,
            np.hstack(model.score(inputs)).tolist(),
            amd.argmin(axis=1).tolist(),
            amd.min(axis=1).tolist(),
            model.in_domain(inputs).tolist(),
            self.closest(model.unlikeness(inputs)),
            strict=True,
        ):
            key = structure.key if identify else None
            code = self.catalogue.code_of.get(key or "")
            values = (
                *(structure.name, *scores, model.frameworks[nearest], distance, code, in_domain),
                *(key, code and self.literature_of(code), neighbours, structure.path),
            )
            yield dict(zip(self.columns, values, strict=True))

    def closest(self, distances: Floats, count: int = NEIGHBOURS_SHOWN) -> Iterator[list[Row]]:
        """For each row of distances to the model's frameworks, the nearest and their papers."""
        order = np.argsort(distances, axis=1, kind="stable")[:, :count]
        gaps = np.take_along_axis(distances, order, axis=1)
        for indices, row in zip(order.tolist(), gaps.tolist(), strict=True):
            yield [
                self._precedent(self.model.frameworks[index]) | {"distance": gap}
                for index, gap in zip(indices, row, strict=True)
            ]

    def literature_of(self, code: str) -> Row:
        """A known framework's labels, and the share of its recipes with each element."""
        fractions = self.literature.fractions(code)
        return {
            "elements": self.literature.made_with(code),
            "papers": len(self.literature.papers(code)),
            "fractions": fractions and {x: fractions.get(x, 0.0) for x in self.model.elements},
        }

    def _precedent(self, code: str) -> Row:
        if code not in self._precedents:
            papers = self.literature.papers(code)
            self._precedents[code] = {
                "framework": code,
                "distance": None,
                "elements": self.literature.made_with(code),
                "papers": len(papers),
                "dois": [tally.doi for tally in papers if tally.doi][:DOIS_SHOWN],
            }
        return self._precedents[code]


def predict(
    inputs: Inputs,
    *,
    model: ModelChoice = None,
    identify: bool = True,
    energy: bool | AtlasModel | File = False,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """One row for each structure, with a probability and an agreement for each element.

    Without `model`, the database's own model is used, or else the built-in one. `energy` adds the
    estimate of an atlas model or, if True, of the built-in one.
    """
    predictor = Predictor.load(model, db)
    rows = predict_rows(predictor, inputs, identify, jobs, on_failure, energy)
    added = ENERGY_COLUMNS if energy else ()
    return to_frame(rows, [*predictor.columns, *added]).astype(dict.fromkeys(added[:2], float))


def predict_rows(
    predictor: Predictor,
    inputs: Inputs,
    identify: bool,
    jobs: int | None,
    on_failure: OnFailure,
    energy: bool | AtlasModel | File = False,
) -> Iterator[Row]:
    """The rows of `predict`, streamed."""
    topology = predictor.needs_topology(identify)
    describe = partial(describe_entry, predictor.model.reference, topology, jobs)
    work = partial(_with_energy, describe, asked_model(energy))
    withheld = total = 0
    for batch in map_entries(work, predictor.catalogue.resolve(inputs), jobs, on_failure):
        descriptions, energies = zip(*batch, strict=True)
        for row, added in zip(predictor.rows(descriptions, identify), energies, strict=True):
            withheld, total = withheld + (None in added.values()), total + 1
            yield row | added
    say_withheld(withheld, total)


def _with_energy(
    describe: Callable[[Entry], Description], model: AtlasModel | None, entry: Entry
) -> tuple[Description, Row]:
    return describe(entry), energy_columns(model, entry.framework()) if model else {}
