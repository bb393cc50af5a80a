"""Listing the recipes in the database, and whether each counts."""

import logging
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from zeolit.doi import parse_doi
from zeolit.errors import UsageError
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, reading
from zeolit.store.frameworks import known_code
from zeolit.store.matching import letters
from zeolit.store.recipe import Recipe, require_element
from zeolit.store.rows import Stored, stored_recipes, with_evidence
from zeolit.store.tallies import (
    IN_REJECTED_PAPER,
    Tally,
    recipe_tallies,
    stored_tallies,
    without_overlap,
)
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database

STATUSES = ("counted", "waiting", "failed", "uncoded", "overlap", "repeat", "rejected")
_HIDDEN_BY_DEFAULT = ("repeat", "rejected")
RECIPE_COLUMNS = [
    *("id", "framework", "product", "elements", "osda", "smiles", "gel", "seeds"),
    *("temperature_k", "time_h", "doi", "source", "status", "decision", "doubts", "evidence"),
    *("quotes", "failed"),
]


def counted_recipes(db: DatabasePath = None) -> Iterator[Recipe]:
    """The recipes that have a framework and count, with corrections applied and without evidence.

    Failed, rejected, repeated and waiting recipes are left out. Each paper and framework comes from
    its one winning source among those that have recipe rows; the built-in tallies have none, so
    with no database there is nothing. A paper's runs all come, even those that count as one.

    The keys of `gel` are spelled as its source has them. From a table (`row` is a number) they are
    element symbols, with moles of that element, and `H2O`, `OH`, `OSDA`, `OSDA2` and `OSDA3`. In
    a mined gel (`row` is None) they are the paper's formulas and names, such as `SiO2`, `Al2O3`,
    `HF` or `TPAOH`, with moles of that formula. Only the ratios within a gel mean anything.
    """
    with reading(db) as database:
        if database is None:
            return iter(())
        counted = _winners(recipe_tallies(database))
        found = stored_recipes(database, "status = 'ok' AND framework IS NOT NULL")
        return iter([stored.recipe for stored in found if stored.id in counted])


def recipes(
    codes: str | Iterable[str] = (),
    *,
    with_elements: str | Iterable[str] = (),
    osda: str | None = None,
    doi: str | None = None,
    statuses: str | Iterable[str] = (),
    db: DatabasePath = None,
) -> "pd.DataFrame":
    """The imported and mined recipes of all frameworks, or of `codes`.

    Each has all of `with_elements`, and `osda` within its OSDA's name or as its SMILES. Repeated
    and rejected recipes are listed only if `statuses` asks for them.
    """
    rows = recipe_rows(
        codes, with_elements=with_elements, osda=osda, doi=doi, statuses=statuses, db=db
    )
    return to_frame(rows).reindex(columns=RECIPE_COLUMNS)


def recipe_rows(
    codes: str | Iterable[str] = (),
    *,
    with_elements: str | Iterable[str] = (),
    osda: str | None = None,
    doi: str | None = None,
    statuses: str | Iterable[str] = (),
    db: DatabasePath,
) -> list[Row]:
    """The rows of `recipes`."""
    frameworks = [known_code(code, db) for code in as_list(codes)]
    elements = set(map(require_element, as_list(with_elements)))
    wanted = set(as_list(statuses)) or set(STATUSES).difference(_HIDDEN_BY_DEFAULT)
    if unknown := wanted.difference(STATUSES):
        raise UsageError(f"no status is named {min(unknown)!r}; there are {', '.join(STATUSES)}")
    where = f"framework IN ({', '.join('?' * len(frameworks))})" if frameworks else "true"
    values = list(frameworks)
    if doi is not None:
        where += " AND recipes.paper = ?"
        values.append(parse_doi(doi) or doi)
    if wanted == {"waiting"}:
        where += " AND status = 'waiting'"
    with reading(db) as database:
        if database is None:
            _note_built_in()
            return []
        if not database.execute("SELECT id FROM recipes").fetchone():
            _note_built_in()
        found = [
            stored
            for stored in stored_recipes(database, where, values)
            if elements <= stored.recipe.elements and _has_osda(stored.recipe, osda)
        ]
        return _listed(database, found, wanted)


def count_waiting(db: DatabasePath) -> int:
    """How many doubtful recipes wait for review."""
    query = f"SELECT count(*) FROM recipes WHERE status = 'waiting' AND NOT {IN_REJECTED_PAPER}"
    with reading(db) as database:
        return database.execute(query).fetchone()[0] if database else 0


def _listed(db: "Database", found: Iterable[Stored], wanted: set[str]) -> list[Row]:
    counted = _winners(stored_tallies(db))
    query = f"SELECT id FROM recipes WHERE {IN_REJECTED_PAPER}"
    rejected = {number for (number,) in db.execute(query)}
    rows = []
    for stored in found:
        if stored.status not in ("judged", "replaced"):
            status = "rejected" if stored.id in rejected else _status(stored, counted)
            if status in wanted:
                rows.append(_row(stored, with_evidence(db, stored), status))
    return rows


def _row(stored: Stored, recipe: Recipe, status: str) -> Row:
    quotes = recipe.quotes()
    own = {
        "id": stored.key,
        "elements": sorted(recipe.elements),
        "gel": recipe.gel or None,
        "doi": recipe.paper.doi if recipe.paper else None,
        "source": stored.kind,
        "status": status,
        "decision": stored.verdict,
        "doubts": list(recipe.doubts),
        "evidence": ", ".join([stored.file, *list(quotes.values())[:1]]),
        "quotes": list(quotes),
    }
    return {name: own[name] if name in own else getattr(recipe, name) for name in RECIPE_COLUMNS}


def _winners(tallies: Iterable[Tally]) -> set[int]:
    chosen = without_overlap(tallies, count_blank=False).values()
    return {number for papers in chosen for tally in papers for number in tally.recipe_ids}


def _status(stored: Stored, counted: set[int]) -> str:
    if stored.status != "ok":
        return stored.status
    if stored.recipe.failed:
        return "failed"
    if stored.recipe.framework is None:
        return "uncoded"
    return "counted" if stored.id in counted else "overlap"


def _has_osda(recipe: Recipe, text: str | None) -> bool:
    if not text or text in (recipe.smiles or "").split("."):
        return True
    return bool(letters(text)) and letters(text) in letters(recipe.osda or "")


def _note_built_in() -> None:
    logging.getLogger("zeolit").info(
        "No recipe has been imported or mined yet. The built-in reference has only counts for each "
        "paper, which `zeolit audit` shows; `zeolit data fetch` gets its table for `zeolit import`."
    )
