"""Rebuilding the built-in reference from the publishers' files."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from zeolit.crystal.reading import read_all
from zeolit.descriptors.invariants import amd
from zeolit.descriptors.known import NEIGHBOURS, known_frameworks
from zeolit.errors import ZeolitError
from zeolit.resources import REFERENCE, replacing, source_folder
from zeolit.store.database import reading
from zeolit.store.importing import import_recipes
from zeolit.store.tallies import BUILT_IN_SOURCE, built_in_tallies, stored_tallies
from zeolit.synthesis.model import built_in_model
from zeolit.synthesis.training import train

STRUCTURE_FOLDERS = {"idealized": "structures/iza", "relaxed": "structures/relaxed"}


def rebuild_reference(jobs: int | None, progress: Callable[[int, int], None]) -> list[Path]:
    """Compute every file of the built-in reference again, in place."""
    sources = source_folder()
    workbook = sources / "recipes" / BUILT_IN_SOURCE
    for needed in (workbook, *(sources / folder for folder in STRUCTURE_FOLDERS.values())):
        if not needed.exists():
            raise ZeolitError(f"{needed} is missing. Run `zeolit data fetch` first")

    for geometry, folder in STRUCTURE_FOLDERS.items():
        frameworks = list(read_all(sources / folder, jobs=jobs))
        with replacing(REFERENCE / f"{geometry}.npz") as scratch:
            np.savez_compressed(
                scratch,
                codes=[framework.name for framework in frameworks],
                amd=[amd(framework, NEIGHBOURS) for framework in frameworks],
                n_atoms=[len(framework) for framework in frameworks],
            )
    known_frameworks.cache_clear()

    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "reference.db"
        import_recipes(workbook, db=db)
        with replacing(REFERENCE / "tallies.json") as scratch:
            scratch.write_text(_tallies_as_json(db), "utf-8")
        train(method="paper", db=db, jobs=jobs, progress=progress).save(REFERENCE / "paper.npz")
    built_in_tallies.cache_clear()
    built_in_model.cache_clear()
    return sorted(REFERENCE.iterdir())


def _tallies_as_json(db: Path) -> str:
    """One tally a line, so that a change shows in a diff."""
    with reading(db) as database:
        assert database is not None
        rows = [
            (t.framework, t.doi, t.recipes, t.blank, t.elements, t.evidence.split(" ", 2)[2])
            for t in stored_tallies(database)
        ]
    columns = json.dumps(["framework", "doi", "recipes", "blank", "elements", "rows"])
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    return f'{{"columns": {columns},\n"tallies": [\n{lines}\n]}}\n'
