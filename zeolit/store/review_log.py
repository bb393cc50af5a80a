"""What a reviewer looks up: the evidence for a recipe, and the decisions in force."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from zeolit.doi import parse_doi
from zeolit.errors import UsageError
from zeolit.mining.records import Evidence
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, reading
from zeolit.store.rows import stored_recipes, with_evidence
from zeolit.store.scr_records import (
    record_decisions,
    record_evidence,
    stored_records,
)
from zeolit.store.targets import find_target, named_recipes

if TYPE_CHECKING:
    import pandas as pd

DECISION_COLUMNS = [
    "id",
    "decision",
    "doi",
    "framework",
    "elements",
    "note",
    "decided_at",
    "found",
]


def evidence(recipe: str, *, db: DatabasePath = None) -> "pd.DataFrame":
    """Each value that was read for a recipe, with its place, span, words and rule."""
    return to_frame(evidence_rows(recipe, db))


def evidence_rows(recipe: str, db: DatabasePath) -> list[Row]:
    """The rows of `evidence`."""
    file, found = evidence_for(recipe, db)
    return [{"file": file, **asdict(x)} for x in found]


def evidence_for(recipe: str, db: DatabasePath) -> tuple[str, tuple[Evidence, ...]]:
    """The file that a recipe or record was read from, and the words."""
    with reading(db) as database:
        target = find_target(database, recipe)
        if database is None or not target.key:
            raise UsageError(f"{recipe} is a paper. Name a recipe by its id")
        for record in stored_records(database, target.paper):
            if record.key == target.key:
                return record.file, record_evidence(database, record)
        stored = named_recipes(database, target)[0]
        return stored.file, with_evidence(database, stored).evidence


def decisions(*, db: DatabasePath = None) -> "pd.DataFrame":
    """The decisions in force, oldest first. `found` says whether a file still has the recipe."""
    return to_frame(decision_rows(db)).reindex(columns=DECISION_COLUMNS)


def decision_rows(db: DatabasePath) -> list[Row]:
    """The rows of `decisions`."""
    with reading(db) as database:
        if database is None:
            return []
        lines: list[tuple[Any, ...]] = [
            (paper, "rejected", parse_doi(paper), framework, None, note, time, None)
            for paper, framework, note, time in database.execute("SELECT * FROM rejected_papers")
        ]
        for number, note, time, found in database.execute("""
            SELECT id, note, decided_at,
                EXISTS (SELECT * FROM recipes WHERE decision_id = d.id AND source_id != d.id)
            FROM decisions AS d""").fetchall():
            *_, last = stored_recipes(database, "recipes.source_id = ?", [number])
            facts = parse_doi(last.paper), last.recipe.framework, sorted(last.recipe.elements)
            lines.append((last.key, last.verdict, *facts, note, time, bool(found)))
        lines += record_decisions(database)
    rows = [dict(zip(DECISION_COLUMNS, line, strict=True)) for line in lines]
    return sorted(rows, key=lambda row: row["decided_at"])
