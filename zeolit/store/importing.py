"""Importing recipe tables into the database."""

import hashlib
import json
import logging
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.errors import OnFailure, TableError, ZeolitError, raise_failure
from zeolit.store.database import DatabasePath, writing
from zeolit.store.recipe import Recipe
from zeolit.store.recipe_tables import read_recipes
from zeolit.tables import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database

Files = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

log = logging.getLogger("zeolit")


@dataclass(frozen=True)
class _Import:
    path: Path
    sha256: str
    kind: str
    recipes: list[Recipe]
    refused: int


def import_recipes(
    files: Files,
    *,
    db: DatabasePath = None,
    replace: bool = False,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """Import recipe tables in one transaction, and return a summary of each.

    Importing a file again updates the papers that it lists and keeps its other papers. With
    `replace`, these files take the place of all earlier ones of their kind.
    """
    return to_frame(import_rows(files, db=db, replace=replace, on_failure=on_failure))


def import_rows(
    files: Files, *, db: DatabasePath, replace: bool, on_failure: OnFailure
) -> list[Row]:
    """The rows of `import_recipes`."""
    imports = []
    for file in [files] if isinstance(files, str | os.PathLike) else files:
        try:
            imports.append(_read(Path(file), on_failure))
        except TableError as error:
            on_failure(error)
    if not imports:
        return []
    with writing(db) as database:
        if replace:
            for kind in {new.kind for new in imports}:
                database.execute("DELETE FROM sources WHERE kind = ?", [kind])
        return [_summary(new, _store(database, new)) for new in imports]


def _read(path: Path, on_failure: OnFailure) -> _Import:
    refused: list[ZeolitError] = []
    try:
        kind, recipes = read_recipes(path, refused.append)
    finally:
        for error in refused:
            on_failure(error)
    return _Import(path, hashlib.sha256(path.read_bytes()).hexdigest(), kind, recipes, len(refused))


def _store(db: "Database", new: _Import) -> str:
    for source, count in db.execute(
        "SELECT id, (SELECT count(*) FROM recipes WHERE source_id = sources.id) "
        "FROM sources WHERE sha256 = ?",
        [new.sha256],
    ).fetchall():
        if count == len(new.recipes):
            return "unchanged"
        db.execute("DELETE FROM sources WHERE id = ?", [source])  # since edited, now restored

    path = os.fsencode(new.path.resolve()).decode(errors="backslashreplace")
    if new.kind == "jensen":
        # Its rows count as published, so a second copy would count each of them twice.
        replaced = db.execute("DELETE FROM sources WHERE kind = 'jensen'").rowcount
    else:
        replaced = _retire_older_version(db, path, new)
    row = {"kind": new.kind, "name": Path(path).name, "path": path, "sha256": new.sha256}
    source = db.table("sources").insert(row).last_pk
    assert source is not None
    _insert(db, source, new.recipes)
    return "replaced" if replaced else "added"


def _retire_older_version(db: "Database", path: str, new: _Import) -> int:
    """Remove what the file said before of the papers that it lists now.

    Its other recipes stay, since a file may be overwritten with each week's new papers.
    """
    dois = {recipe.paper.doi for recipe in new.recipes if recipe.paper}
    unpublished = {
        (recipe.product, recipe.osda, recipe.elements) for recipe in new.recipes if not recipe.paper
    }
    older = db.execute(
        """SELECT recipes.id, doi, product, osda,
            (SELECT group_concat(element) FROM elements WHERE recipe_id = recipes.id)
        FROM recipes JOIN sources ON sources.id = source_id WHERE path = ? AND kind = ?""",
        [path, new.kind],
    ).fetchall()
    retired = [
        (recipe,)
        for recipe, doi, product, osda, elements in older
        if doi in dois
        or (
            not doi
            and (product, osda, frozenset(elements.split(",") if elements else ())) in unpublished
        )
    ]
    db.conn.executemany("DELETE FROM recipes WHERE id = ?", retired)
    db.execute(
        "DELETE FROM sources WHERE path = ? AND id NOT IN (SELECT source_id FROM recipes)", [path]
    )
    if kept := len(older) - len(retired):
        log.warning(
            "%s: kept %d recipe(s) of its earlier version that it no longer lists. "
            "To drop them, import all your tables with --replace",
            *(new.path, kept),
        )
    return len(retired)


def _insert(db: "Database", source: int, recipes: list[Recipe]) -> None:
    papers = dict.fromkeys(recipe.paper for recipe in recipes if recipe.paper)
    db.conn.executemany(
        """INSERT INTO papers (doi, title, authors, journal, year)
        VALUES (:doi, :title, :authors, :journal, :year) ON CONFLICT (doi) DO UPDATE SET
            title = coalesce(excluded.title, title), authors = coalesce(excluded.authors, authors),
            journal = coalesce(excluded.journal, journal), year = coalesce(excluded.year, year)""",
        map(asdict, papers),
    )
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM recipes").fetchone()
    numbered = list(enumerate(recipes, last + 1))
    db.table("recipes").insert_all(
        {
            "id": number,
            "source_id": source,
            "doi": recipe.paper.doi if recipe.paper else None,
            "product": recipe.product,
            "framework": recipe.framework,
            "failed": recipe.failed,
            "osda": recipe.osda,
            "smiles": recipe.smiles,
            "gel": json.dumps(recipe.gel) if recipe.gel else None,
            "temperature_k": recipe.temperature_k,
            "time_h": recipe.time_h,
        }
        for number, recipe in numbered
    )
    db.conn.executemany(
        "INSERT INTO elements (recipe_id, element) VALUES (?, ?)",
        [(number, element) for number, recipe in numbered for element in sorted(recipe.elements)],
    )
    db.conn.executemany(
        "INSERT INTO evidence (recipe_id, row) VALUES (?, ?)",
        [(number, recipe.row) for number, recipe in numbered],
    )


def _summary(new: _Import, status: str) -> Row:
    recipes = new.recipes
    uncoded = Counter(r.product for r in recipes if not r.framework and not r.failed)
    if uncoded:
        log.info(
            "%s: %d recipe(s) are kept but label nothing, as their product is no IZA code: %s",
            *(new.path, uncoded.total(), ", ".join(name for name, _ in uncoded.most_common(8))),
        )
    return {
        "file": str(new.path),
        "source": new.kind,
        "status": status,
        "recipes": len(recipes),
        "papers": len({recipe.paper.doi for recipe in recipes if recipe.paper}),
        "failed_runs": sum(recipe.failed for recipe in recipes),
        "no_iza_code": uncoded.total(),
        "no_doi": sum(recipe.paper is None for recipe in recipes),
        "no_elements": sum(not recipe.elements for recipe in recipes),
        "refused_rows": new.refused,
    }
