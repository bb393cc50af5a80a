"""Counts for each paper and framework: the one form in which every source reaches the labels."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from zeolit.resources import REFERENCE

if TYPE_CHECKING:
    from sqlite_utils import Database

SOURCE_ORDER = ("reviewed", "user", "jensen", "zeosyn", "germanosilicate", "mined")
"""Sources overlap, so a paper counts for a framework from the first of these that has it."""
BUILT_IN_SOURCE = "synthesis-complete.xlsx"

_PAPER_IS_REJECTED = """EXISTS (
    SELECT * FROM rejected_papers AS r
    WHERE r.paper = {paper} AND (r.framework IS NULL OR r.framework = {table}.framework))"""
IN_REJECTED_PAPER = _PAPER_IS_REJECTED.format(paper="recipes.paper", table="recipes")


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
    paper: str
    """The DOI or, without one, `no-doi:` and a name for the article or the kind of table."""
    recipe_ids: tuple[int, ...] = ()
    """The rows of `recipes` behind it. A built-in tally has none."""


class _Run(NamedTuple):
    id: int
    kind: str
    origin: str
    """The kind of source that it was read from, before any review."""
    file: str
    row: int | None
    osda: str | None
    elements: str | None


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
    """The tallies of every source in a database, overlaps included and rejections left out."""
    rejected = _PAPER_IS_REJECTED.format(paper="tallies.doi", table="tallies")
    for framework, doi, recipes, blank, elements, rows in db.execute(
        f"SELECT framework, doi, recipes, blank, elements, rows FROM tallies WHERE NOT {rejected}"
    ):
        yield _published(framework, doi, recipes, blank, json.loads(elements), rows)
    yield from recipe_tallies(db)


def recipe_tallies(db: "Database") -> Iterator[Tally]:
    """The `stored_tallies` that rest on rows of `recipes`."""
    counted = db.execute(f"""
        SELECT framework, recipes.paper, doi, recipes.id, kind, coalesce(origin, kind), name,
            (SELECT row FROM evidence WHERE recipe_id = recipes.id), coalesce(smiles, lower(osda)),
            (SELECT group_concat(element) FROM elements WHERE recipe_id = recipes.id)
        FROM recipes JOIN sources ON sources.id = source_id
            LEFT JOIN decisions ON decisions.id = source_id
        WHERE framework IS NOT NULL AND NOT failed AND status = 'ok' AND NOT {IN_REJECTED_PAPER}
        ORDER BY framework, recipes.paper, recipes.id
    """)
    for (framework, paper, doi), group in groupby(counted, itemgetter(0, 1, 2)):
        by_kind = defaultdict(list)
        for row in group:
            by_kind[row[4]].append(_Run._make(row[3:]))
        if reviewed := by_kind.get("reviewed"):
            # A decision on one recipe says nothing against the others that were read with it.
            reviewed += by_kind.pop(min((x.origin for x in reviewed), key=SOURCE_ORDER.index), [])
        for kind, runs in by_kind.items():
            recipes, blank, elements = _count(runs)
            ids = tuple(run.id for run in runs)
            yield Tally(framework, doi, kind, recipes, blank, elements, _cite(runs), paper, ids)


def _count(runs: list[_Run]) -> tuple[int, int, dict[str, int]]:
    """Jensen's rows count as published. Elsewhere a long table of one gel is one recipe."""
    distinct = {
        (
            frozenset(run.elements.split(",") if run.elements else ()),
            run.id if run.origin == "jensen" else run.osda,
        )
        for run in runs
    }
    counts = Counter(element for elements, _ in distinct for element in elements)
    blank = sum(not elements for elements, _ in distinct)
    return len(distinct) - blank, blank, dict(sorted(counts.items()))


def _cite(runs: list[_Run]) -> str:
    rows_by_file: dict[str, list[int]] = {}
    for run in runs:
        rows_by_file.setdefault(run.file, []).extend([run.row] if run.row else [])
    return "; ".join(
        cite_rows(file, row_ranges(rows)) if rows else file for file, rows in rows_by_file.items()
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
        chosen.setdefault((tally.framework, tally.paper), tally)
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
    return Tally(
        framework, doi, "jensen", recipes, blank, elements, evidence, doi or "no-doi:jensen"
    )
