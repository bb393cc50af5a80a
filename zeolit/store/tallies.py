"""Counts for each paper and framework: the one form in which every source reaches the labels."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from zeolit.resources import REFERENCE

if TYPE_CHECKING:
    from sqlite_utils import Database

SOURCE_ORDER = ("reviewed", "user", "jensen", "zeosyn", "germanosilicate", "mined")
"""Sources overlap, so a paper counts for a framework from the first of these that has it."""
BUILT_IN_SOURCE = "synthesis-complete.xlsx"


class Tally(NamedTuple):
    """What one source says that one paper did to make one framework."""

    framework: str
    doi: str | None
    source: str
    recipes: int
    """Recipes whose elements are known."""
    blank: int
    """Recipes that list no element."""
    elements: dict[str, int]
    """The number of recipes with each element."""
    evidence: str


@cache
def built_in_tallies() -> tuple[Tally, ...]:
    """The tallies of the Jensen workbook."""
    return tuple(_published(*row) for row in _built_in_rows())


def insert_built_in(db: "Database") -> None:
    """Start a new database from the built-in tallies."""
    source = db.table("sources").insert({"kind": "jensen", "name": BUILT_IN_SOURCE}).last_pk
    rows = _built_in_rows()
    db.conn.executemany(
        "INSERT OR IGNORE INTO papers (doi) VALUES (?)", [(row[1],) for row in rows if row[1]]
    )
    db.conn.executemany(
        "INSERT INTO tallies (source_id, framework, doi, recipes, blank, elements, rows) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(source, *row[:4], json.dumps(row[4]), row[5]) for row in rows],
    )


def stored_tallies(db: "Database") -> Iterator[Tally]:
    """The tallies of every source in a database, overlaps included."""
    for framework, doi, recipes, blank, elements, rows in db.execute(
        "SELECT framework, doi, recipes, blank, elements, rows FROM tallies"
    ):
        yield _published(framework, doi, recipes, blank, json.loads(elements), rows)

    counted = db.execute("""
        SELECT framework, doi, kind, sources.name, coalesce(smiles, lower(osda)),
            (SELECT group_concat(element) FROM elements WHERE recipe_id = recipes.id),
            (SELECT min(row) FROM evidence WHERE recipe_id = recipes.id)
        FROM recipes JOIN sources ON sources.id = source_id
        WHERE framework IS NOT NULL AND NOT failed
        ORDER BY framework, doi, kind, recipes.id
    """)
    for (framework, doi, kind), group in groupby(counted, lambda recipe: recipe[:3]):
        runs, rows_by_file = [], defaultdict(list)
        for *_, file, osda, elements, row in group:
            runs.append((osda, frozenset(elements.split(",") if elements else ())))
            rows_by_file[file].append(row)
        # Jensen's rows count as published. Elsewhere a long table of one gel is one recipe.
        sets = [elements for _, elements in (runs if kind == "jensen" else set(runs))]
        counts = Counter(element for elements in sets for element in elements)
        blank = sets.count(frozenset())
        evidence = "; ".join(cite_rows(f, row_ranges(rows)) for f, rows in rows_by_file.items())
        yield Tally(
            framework, doi, kind, len(sets) - blank, blank, dict(sorted(counts.items())), evidence
        )


def without_overlap(tallies: Iterable[Tally], count_blank: bool) -> dict[str, list[Tally]]:
    """For each framework, one tally for each paper. Papers with the most recipes come first.

    A source that doesn't know a paper's elements gives way to one that does. Recipes without a
    DOI can't be matched across sources, so each source's all count.
    """
    chosen: dict[tuple[str, str], Tally] = {}
    for tally in sorted(
        tallies, key=lambda t: (not (t.recipes or count_blank), SOURCE_ORDER.index(t.source))
    ):
        chosen.setdefault((tally.framework, tally.doi or tally.source), tally)
    by_framework = defaultdict(list)
    for key in sorted(chosen, key=lambda key: (key[0], -chosen[key].recipes, key[1])):
        by_framework[key[0]].append(chosen[key])
    return dict(by_framework)


def row_ranges(rows: Iterable[int]) -> str:
    """`2-4, 9` for rows 2, 3, 4 and 9."""
    numbered = enumerate(sorted(set(rows)))
    runs = [[row for _, row in run] for _, run in groupby(numbered, lambda x: x[1] - x[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def cite_rows(file: str, ranges: str) -> str:
    """`table.csv rows 2-4, 9`."""
    return f"{file} {'row' if ranges.isdecimal() else 'rows'} {ranges}"


def _built_in_rows() -> list[tuple[str, str | None, int, int, dict[str, int], str]]:
    return list(json.loads((REFERENCE / "tallies.json").read_bytes())["tallies"])


def _published(
    framework: str, doi: str | None, recipes: int, blank: int, elements: dict[str, int], rows: str
) -> Tally:
    evidence = cite_rows(BUILT_IN_SOURCE, rows)
    return Tally(framework, doi, "jensen", recipes, blank, elements, evidence)
