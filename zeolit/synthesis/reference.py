"""Rebuilding the built-in reference from the publishers' files."""

import json
import logging
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from zeolit.atlas import reference as atlas
from zeolit.crystal import built_in
from zeolit.crystal.candidates import idealize
from zeolit.crystal.reading import read_all
from zeolit.descriptors.known import Description, KnownFrameworks, built_in_soap, known_frameworks
from zeolit.descriptors.soap import soap
from zeolit.errors import raise_failure
from zeolit.resources import (
    REFERENCE,
    STRUCTURE_FOLDERS,
    replacing,
    save_reference,
    source_folder,
    source_path,
)
from zeolit.store.database import reading
from zeolit.store.importing import import_recipes
from zeolit.store.recipe_tables import read_recipes
from zeolit.store.tallies import BUILT_IN_SOURCE, built_in_tallies, stored_tallies
from zeolit.synthesis.model import built_in_model
from zeolit.synthesis.profiles import built_in_profiles, profiles_of
from zeolit.synthesis.training import train
from zeolit.xrd import reference as xrd

ZEOSYN = "recipes/zeosyn_subset_5281.csv"


def rebuild_reference(jobs: int | None, progress: Callable[[int, int], None]) -> list[Path]:
    """Compute every file of the built-in reference again, in place."""
    sources = source_folder()
    workbook = sources / "recipes" / BUILT_IN_SOURCE
    for needed in (str(workbook), atlas.ENERGIES, *STRUCTURE_FOLDERS.values()):
        source_path(needed)

    for geometry, folder in STRUCTURE_FOLDERS.items():
        frameworks = list(read_all(sources / folder, jobs=jobs))
        known = KnownFrameworks.of([Description.of(framework) for framework in frameworks])
        save_reference(f"{geometry}.npz", **asdict(known))
        if geometry == "idealized":
            save_reference(built_in.FILE, **built_in.packed(list(idealize(frameworks, jobs=jobs))))
            save_reference(
                "soap.npz",
                codes=known.codes,
                soap=np.array(list(map(soap, frameworks)), np.float32),
            )
    known_frameworks.cache_clear()
    built_in_soap.cache_clear()

    atlas.rebuild(jobs)

    if _is_there(ZEOSYN, "profiles.json"):
        profiles = profiles_of(read_recipes(sources / ZEOSYN, raise_failure)[1])
        with replacing(REFERENCE / "profiles.json") as scratch:
            scratch.write_text(f"{_json_lines(profiles)}\n", "utf-8")
        built_in_profiles.cache_clear()

    rebuild_osdas(jobs)

    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "reference.db"
        import_recipes(workbook, db=db)
        with replacing(REFERENCE / "tallies.json") as scratch:
            scratch.write_text(_tallies_as_json(db), "utf-8")
        train(db=db, jobs=jobs, progress=progress).save(REFERENCE / "default.npz")
    built_in_tallies.cache_clear()
    built_in_model.cache_clear()
    xrd.rebuild(jobs)
    return sorted(REFERENCE.iterdir())


def rebuild_osdas(jobs: int | None) -> None:
    """The OSDA model and the literature's OSDAs, each if its sources are there."""
    from zeolit.osda import reference as osda

    sources = source_folder()
    if _is_there(osda.ENERGIES, "osda.npz"):
        osda.rebuild_model(jobs)
    if _is_there(ZEOSYN, "osda_literature.npz"):
        tables = sources / "recipes" / BUILT_IN_SOURCE, sources / ZEOSYN
        used = {x.smiles for file in tables for x in read_recipes(file, raise_failure)[1]}
        common = {x[1]: x[0] for profile in built_in_profiles() for x in profile.osdas if x[1]}
        osda.rebuild_literature(filter(None, used), common, jobs)


def _is_there(source: str, product: str) -> bool:
    if not (found := (source_folder() / source).exists()):
        logging.getLogger("zeolit").warning("%s is missing, so %s stays as it is.", source, product)
    return found


def _tallies_as_json(db: Path) -> str:
    with reading(db) as database:
        assert database is not None
        rows = [
            (t.framework, t.doi, t.recipes, t.blank, t.elements, t.evidence.split(" ", 2)[2])
            for t in stored_tallies(database)
        ]
    columns = json.dumps(["framework", "doi", "recipes", "blank", "elements", "rows"])
    return f'{{"columns": {columns},\n"tallies": {_json_lines(rows)}}}\n'


def _json_lines(rows: Iterable[object]) -> str:
    """One row a line, so that a change shows in a diff."""
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    return f"[\n{lines}\n]"
