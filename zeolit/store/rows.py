"""Recipes as rows of the database: writing them, and reading them back."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, NamedTuple

from zeolit.mining.records import Evidence, Step
from zeolit.store.recipe import Paper, Recipe

if TYPE_CHECKING:
    from sqlite_utils import Database

_EVIDENCE = "evidence", "recipe_id"


class Stored(NamedTuple):
    """A recipe and its place in the database. Its evidence is left out until `with_evidence`."""

    id: int
    key: str
    """What users call it by. The same facts of the same paper always get the same key."""
    paper: str
    status: str
    decision: int | None
    verdict: str | None
    source: int
    kind: str
    file: str
    recipe: Recipe


def fingerprint(recipe: Recipe) -> str:
    """A hash of what a recipe says, whichever paper says it and wherever."""
    numbers = [*(recipe.gel[name] for name in sorted(recipe.gel)), recipe.temperature_k]
    facts = [
        *(recipe.phase, recipe.failed, sorted(recipe.elements), recipe.osda, recipe.smiles),
        *sorted(recipe.gel),
        *(None if number is None else f"{number:.6g}" for number in [*numbers, recipe.time_h]),
    ]
    return short_hash(json.dumps(facts))


def short_hash(text: str) -> str:
    """Ten hexadecimal digits."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def insert_papers(db: "Database", papers: Iterable[Paper], overwrite: bool = True) -> None:
    """Add papers, or what is known of them. Unless `overwrite`, only gaps are filled."""
    choice = (
        "{0} = coalesce(excluded.{0}, {0})" if overwrite else "{0} = coalesce({0}, excluded.{0})"
    )
    updates = ", ".join(map(choice.format, ("title", "authors", "journal", "year")))
    db.conn.executemany(
        f"""INSERT INTO papers (doi, title, authors, journal, year)
        VALUES (:doi, :title, :authors, :journal, :year)
        ON CONFLICT (doi) DO UPDATE SET {updates}""",
        map(asdict, dict.fromkeys(papers)),
    )


def paper_with(db: "Database | None", doi: str) -> Paper:
    """What is known of the paper with a DOI."""
    found = db.table("papers").rows_where("doi = ?", [doi]) if db else ()
    return next((Paper(**row) for row in found), Paper(doi))


def insert_recipes(
    db: "Database",
    source: int,
    recipes: Iterable[Recipe],
    without_doi: str,
    *,
    status: str | None = None,
    key: str | None = None,
) -> None:
    """Add recipes whose papers are there already. `without_doi` stands for a missing DOI."""
    evidence = EvidenceWriter(db, source, *_EVIDENCE)
    for recipe in recipes:
        doi = recipe.paper.doi if recipe.paper else None
        paper = doi or without_doi
        steps = [[step.step, step.temperature_k, step.time_h] for step in recipe.steps]
        row = {
            "source_id": source,
            # The letter keeps a spreadsheet from reading 12e45 as a number.
            "key": key or "r" + short_hash(paper + fingerprint(recipe)),
            "paper": paper,
            "doi": doi,
            "status": status or ("waiting" if recipe.doubts else "ok"),
            "gel": json.dumps(recipe.gel) if recipe.gel else None,
            "steps": json.dumps(steps) if steps else None,
            "doubts": json.dumps(recipe.doubts) if recipe.doubts else None,
            **{name: getattr(recipe, name) for name in _PLAIN_COLUMNS},
        }
        insert = f"INSERT INTO recipes ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        number = db.conn.execute(insert, row).lastrowid
        db.conn.executemany(
            "INSERT INTO elements (recipe_id, element) VALUES (?, ?)",
            [(number, element) for element in sorted(recipe.elements)],
        )
        evidence.add(number, recipe.row, recipe.evidence)


class EvidenceWriter:
    """Adds one source's evidence to a table. Each sentence is kept once."""

    def __init__(self, db: "Database", source: int, table: str, owner: str) -> None:
        self._db, self._source = db, source
        self._quotes: dict[str, int | None] = {}
        self._insert = f"""INSERT INTO {table}
            ({owner}, row, field, value, place, start, end, quote_id, rule, quote_start)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""

    def add(self, owner: int | None, row: int | None, evidence: Iterable[Evidence]) -> None:
        """That of one recipe or record."""
        values = [
            (
                owner,
                row,
                x.field,
                x.value,
                x.place,
                x.start,
                x.end,
                self._quote(x.quote),
                x.rule,
                x.quote_start,
            )
            for x in evidence
        ]
        self._db.conn.executemany(self._insert, values)

    def _quote(self, text: str) -> int | None:
        if text not in self._quotes:
            insert = "INSERT INTO quotes (source_id, text) VALUES (?, ?)"
            self._quotes[text] = self._db.conn.execute(insert, [self._source, text]).lastrowid
        return self._quotes[text]


_PLAIN_COLUMNS = "product framework failed osda smiles seeds temperature_k time_h".split()  # noqa: SIM905


def stored_recipes(
    db: "Database", where: str = "true", values: Sequence[object] = ()
) -> Iterator[Stored]:
    """The recipes that meet an SQL condition, in the order in which they were added."""
    query = f"""
        SELECT recipes.id, key, recipes.paper, status, decision_id, verdict,
            recipes.source_id, kind, sources.name,
            recipes.doi, title, authors, journal, year,
            (SELECT group_concat(element) FROM elements WHERE recipe_id = recipes.id),
            (SELECT min(row) FROM evidence WHERE recipe_id = recipes.id),
            gel, steps, doubts, {", ".join(_PLAIN_COLUMNS)}
        FROM recipes JOIN sources ON sources.id = recipes.source_id
            LEFT JOIN papers ON papers.doi = recipes.doi
            LEFT JOIN decisions ON decisions.id = decision_id
        WHERE {where} ORDER BY recipes.id"""
    for row in db.execute(query, list(values)):
        elements, number, gel, steps, doubts = row[14:19]
        plain = dict(zip(_PLAIN_COLUMNS, row[19:], strict=True))
        plain["failed"] = bool(plain["failed"])
        recipe = Recipe(
            paper=Paper(*row[9:14]) if row[9] else None,
            elements=frozenset(elements.split(",") if elements else ()),
            row=number,
            gel=json.loads(gel) if gel else {},
            steps=tuple(Step(*step) for step in json.loads(steps)) if steps else (),
            doubts=tuple(json.loads(doubts)) if doubts else (),
            **plain,
        )
        yield Stored._make((*row[:9], recipe))


def with_evidence(db: "Database", stored: Stored) -> Recipe:
    """The recipe, with the words that it was read from."""
    return replace(stored.recipe, evidence=evidence_of(db, stored.id, *_EVIDENCE))


def evidence_of(db: "Database", number: int, table: str, owner: str) -> tuple[Evidence, ...]:
    """What an `EvidenceWriter` added."""
    query = f"""SELECT field, value, place, start, end, text, rule, quote_start
        FROM {table} JOIN quotes ON quotes.id = quote_id WHERE {owner} = ? ORDER BY {table}.id"""
    return tuple(Evidence(*row) for row in db.execute(query, [number]))
