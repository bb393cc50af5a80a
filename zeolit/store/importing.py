"""Importing recipe tables into the database."""

import hashlib
import logging
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.errors import OnFailure, TableError, ZeolitError, raise_failure
from zeolit.resources import File
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, stored_path, writing
from zeolit.store.recipe import Recipe
from zeolit.store.recipe_tables import read_recipes
from zeolit.store.rows import insert_papers, insert_recipes
from zeolit.store.standing import settle_decided
from zeolit.text import path_text

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database

Files = File | Iterable[File]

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
    imports, paths = [], as_paths(files)
    for file in paths:
        try:
            imports.append(_read(file, on_failure))
        except TableError as error:
            on_failure(error)
    if not imports:
        return []
    if replace and (len(imports) < len(paths) or any(new.refused for new in imports)):
        raise TableError("nothing was replaced, as that would lose what couldn't be read now")
    with writing(db) as database:
        if replace:
            for kind in {new.kind for new in imports}:
                database.execute("DELETE FROM sources WHERE kind = ?", [kind])
        rows = [_summary(new, _store(database, new)) for new in imports]
        settle_decided(database)
        return rows


def as_paths(files: Files) -> list[Path]:
    """One file or several."""
    return [Path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]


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
        "FROM sources WHERE sha256 = ? AND kind = ?",
        [new.sha256, new.kind],
    ).fetchall():
        if count == len(new.recipes):
            return "unchanged"
        db.execute("DELETE FROM sources WHERE id = ?", [source])  # since edited, now restored

    path = stored_path(new.path)
    replaced = (
        _retire_jensen(db, new) if new.kind == "jensen" else _retire_older_version(db, path, new)
    )
    row = {"kind": new.kind, "name": Path(path).name, "path": path, "sha256": new.sha256}
    source = db.table("sources").insert(row).last_pk
    assert source is not None
    insert_papers(db, (recipe.paper for recipe in new.recipes if recipe.paper))
    insert_recipes(db, source, new.recipes, without_doi=f"no-doi:{new.kind}")
    return "replaced" if replaced else "added"


def _retire_jensen(db: "Database", new: _Import) -> int:
    """Its rows count as published, so each paper and framework may come from one copy only."""
    pairs = {
        (recipe.paper.doi if recipe.paper else None, recipe.framework) for recipe in new.recipes
    }
    where = "source_id IN (SELECT id FROM sources WHERE kind = 'jensen')"
    retired = [
        (table, row)
        for table in ("tallies", "recipes")
        for row, *pair in db.execute(f"SELECT id, doi, framework FROM {table} WHERE {where}")
        if tuple(pair) in pairs
    ]
    for table, row in retired:
        db.execute(f"DELETE FROM {table} WHERE id = ?", [row])
    db.execute("""DELETE FROM sources WHERE kind = 'jensen'
        AND id NOT IN (SELECT source_id FROM recipes UNION SELECT source_id FROM tallies)""")
    return len(retired)


def _retire_older_version(db: "Database", path: str, new: _Import) -> int:
    """Remove what the file said before of the papers that it lists now.

    Its other recipes stay, since a file may be overwritten with each week's new papers. If
    it has a bad row, a paper also keeps the products that it now seems to lack.
    """
    listed = {(x.paper.doi, x.product if new.refused else None) for x in new.recipes if x.paper}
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
        if (doi, product if new.refused else None) in listed
        or (
            not doi
            and (product, osda, frozenset(elements.split(",") if elements else ())) in unpublished
        )
    ]
    db.conn.executemany("DELETE FROM recipes WHERE id = ?", retired)
    db.execute(
        "DELETE FROM sources WHERE path = ? AND kind = ? "
        "AND id NOT IN (SELECT source_id FROM recipes)",
        [path, new.kind],
    )
    if kept := len(older) - len(retired):
        log.warning(
            "%s: kept %d recipe(s) of its earlier version that it no longer lists. "
            "To drop them, import all your tables with --replace",
            *(new.path, kept),
        )
    return len(retired)


def _summary(new: _Import, status: str) -> Row:
    recipes = new.recipes
    uncoded = Counter(r.product for r in recipes if not r.framework and not r.failed)
    if uncoded:
        log.info(
            "%s: %d recipe(s) are kept but label nothing, as their product is no IZA code: %s",
            *(new.path, uncoded.total(), ", ".join(name for name, _ in uncoded.most_common(8))),
        )
    return {
        "file": path_text(new.path),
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
