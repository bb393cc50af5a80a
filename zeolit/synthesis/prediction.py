"""Predicting the synthesis elements of structures, with their nearest known precedents."""

import logging
import os
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.descriptors.known import entry_amd
from zeolit.errors import OnFailure, raise_failure
from zeolit.store.database import DatabasePath, database_path, reading
from zeolit.store.labelling import Literature
from zeolit.synthesis.model import SynthesisModel, built_in_model
from zeolit.tables import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

ModelChoice = SynthesisModel | str | os.PathLike[str] | None

NEIGHBOURS_SHOWN = 3
DOIS_SHOWN = 3


def predict(
    inputs: Inputs,
    *,
    model: ModelChoice = None,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """One row for each structure, with a probability and an agreement for each element.

    Without `model`, the database's own model is used, or else the built-in one.
    """
    return to_frame(predict_rows(inputs, model=model, db=db, jobs=jobs, on_failure=on_failure))


def predict_rows(
    inputs: Inputs, *, model: ModelChoice, db: DatabasePath, jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `predict`, streamed."""
    chosen = choose_model(model, db)
    literature = Literature.load(db, chosen.rule)
    if model is None and not chosen.is_current(literature):
        logging.getLogger("zeolit").warning(
            "The labels have changed since this model was trained. Run `zeolit train` to use them."
        )
    precedent = cache(partial(_precedent, literature))
    keys = [*chosen.elements, *(f"{element}_agreement" for element in chosen.elements)]

    for batch in map_entries(partial(_describe, chosen.reference, jobs), inputs, jobs, on_failure):
        distances = chosen.distances(np.array([amd for *_, amd in batch]))
        members = chosen.probabilities(distances)
        scores = np.hstack((members.mean(axis=2), (members >= 0.5).mean(axis=2))).tolist()
        closest = np.argsort(distances, axis=1, kind="stable")[:, :NEIGHBOURS_SHOWN]
        gaps = np.take_along_axis(distances, closest, axis=1).tolist()
        for index, (name, code, _) in enumerate(batch):
            neighbours = [
                precedent(chosen.frameworks[known]) | {"distance": gap}
                for known, gap in zip(closest[index].tolist(), gaps[index], strict=True)
            ]
            yield {
                "name": name,
                **dict(zip(keys, scores[index], strict=True)),
                "nearest": neighbours[0]["framework"],
                "nearest_distance": neighbours[0]["distance"],
                "framework": code,
                "neighbours": neighbours,
            }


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


def _describe(geometry: str, jobs: int | None, entry: Entry) -> tuple[str, str | None, Floats]:
    return entry.name, entry.code, entry_amd(entry, geometry=geometry, jobs=jobs)[1]


def _precedent(literature: Literature, framework: str) -> Row:
    papers = literature.papers(framework)
    return {
        "framework": framework,
        "distance": None,
        "elements": literature.made_with(framework),
        "papers": len(papers),
        "dois": [tally.doi for tally in papers if tally.doi][:DOIS_SHOWN],
    }
