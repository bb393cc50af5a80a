"""Accepting, rejecting and correcting recipes, and rejecting papers.

A decision on a recipe is a source of its own, of the kind `reviewed`. It holds a copy of the recipe
as it was read, by which `standing` finds the recipe again after any new mining or import, and a
second copy that counts if the recipe was accepted or corrected.
"""

import json
import logging
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from zeolit.errors import TableError, UsageError, ZeolitError
from zeolit.rows import Row
from zeolit.store.database import DatabasePath, reading, timestamp, writing
from zeolit.store.frameworks import known_code
from zeolit.store.recipe import parse_elements
from zeolit.store.rows import Stored, fingerprint, insert_recipes, stored_recipes, with_evidence
from zeolit.store.scr_records import (
    decide_record,
    is_record_key,
    stored_records,
)
from zeolit.store.standing import IS_ORIGINAL, settle
from zeolit.store.tallies import stored_tallies, without_overlap
from zeolit.store.targets import Target, find_target, named_recipes
from zeolit.text import as_list

if TYPE_CHECKING:
    from sqlite_utils import Database

Targets = str | Iterable[str]
"""Each is the id of a recipe or an SCR record, a DOI, or the path of a mined article."""


log = logging.getLogger("zeolit")


def accept(targets: Targets, *, note: str | None = None, db: DatabasePath = None) -> None:
    """Let recipes count, with the values that they have now. Of a paper, all that are waiting."""

    def decide(database: "Database", target: Target) -> None:
        waiting = "SELECT DISTINCT key FROM recipes WHERE paper = ? AND status = 'waiting'"
        keys = [key for (key,) in database.execute(waiting, [target.paper])]
        keys += [x.key for x in stored_records(database, target.paper) if x.status == "waiting"]
        if not target.key and not keys:
            raise ZeolitError(
                f"no recipe of {target.name} is waiting. Name a recipe by its id, or use "
                "`zeolit review undo` if the paper was rejected"
            )
        for key in [target.key] if target.key else keys:
            _decide(database, target._replace(key=key), "accepted", note, {})

    _for_each(targets, db, decide)


def reject(
    targets: Targets,
    *,
    framework: str | None = None,
    note: str | None = None,
    db: DatabasePath = None,
) -> None:
    """Stop recipes from counting, or whole papers in every source, the built-in one too.

    With `framework`, a paper is rejected for that framework alone.
    """
    code = framework and known_code(framework, db)

    def decide(database: "Database", target: Target) -> None:
        if target.key:
            _decide(database, target, "rejected", note, {})
            return
        where = "FROM rejected_papers WHERE paper = ? AND framework IS ?"
        earlier = database.execute(f"SELECT note {where}", [target.paper, code]).fetchone()
        database.execute(f"DELETE {where}", [target.paper, code])
        row = [target.paper, code, note or (earlier and earlier[0]), timestamp()]
        database.execute("INSERT INTO rejected_papers VALUES (?, ?, ?, ?)", row)

    _for_each(targets, db, decide, code)


def correct(
    recipe: str,
    *,
    framework: str | None = None,
    elements: str | Iterable[str] | None = None,
    osda: str | None = None,
    temperature_k: float | None = None,
    time_h: float | None = None,
    failed: bool | None = None,
    note: str | None = None,
    db: DatabasePath = None,
) -> None:
    """Accept a recipe with other values. Those left as None stay; an empty `osda` means none."""
    given = {"temperature_k": temperature_k, "time_h": time_h}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if not all(0 < value < math.inf for value in changes.values()):
        raise UsageError("the temperature and the time must be above 0")
    if framework is not None:
        code = known_code(framework, db)
        changes |= {"framework": code, "product": code, "failed": False}
    if elements is not None:
        try:
            changes["elements"] = parse_elements(" ".join(as_list(elements)))
        except TableError as error:
            raise UsageError(str(error)) from None
    if osda is not None:
        changes |= {"osda": osda.strip() or None, "smiles": None}
    if failed is not None:
        changes["failed"] = failed
    if not changes:
        raise UsageError("name a value to correct, such as the elements or the framework")

    def decide(database: "Database", target: Target) -> None:
        if not target.key:
            raise UsageError(f"{target.name} is a paper. Name a recipe by its id")
        if is_record_key(target.key):
            raise UsageError(f"{target.name} is an SCR record. Use `zeolit scr correct`")
        _decide(database, target, "corrected", note, changes)

    _for_each(recipe, db, decide)


def correct_record(record: str, changes: Row, note: str | None, db: DatabasePath) -> None:
    """Accept an SCR record with other values, which have been checked."""

    def decide(database: "Database", target: Target) -> None:
        if not is_record_key(target.key):
            raise UsageError(f"{target.name} is no SCR record. `zeolit scr audit` shows their ids")
        _decide(database, target, "corrected", note, changes)

    _for_each(record, db, decide)


def undo(targets: Targets, *, framework: str | None = None, db: DatabasePath = None) -> None:
    """Take back the decisions on recipes, or the rejections of papers."""
    code = framework and known_code(framework, db)

    def decide(database: "Database", target: Target) -> None:
        if target.key and is_record_key(target.key):
            decide_record(database, target.key, None, None, {})
            return
        if target.key:
            query = """DELETE FROM sources
                WHERE id IN (SELECT decision_id FROM recipes WHERE key = ? AND paper = ?)"""
            if not database.execute(query, [target.key, target.paper]).rowcount:
                raise ZeolitError(
                    f"there is no decision on {target.name}. If its whole paper was rejected, "
                    f"undo that: {target.paper}"
                )
            settle(database, target.paper)
            return
        query = "DELETE FROM rejected_papers WHERE paper = ?1 AND (?2 IS NULL OR framework = ?2)"
        if not database.execute(query, [target.paper, code]).rowcount:
            raise ZeolitError(
                f"{target.name} was not rejected {f'for {code} alone' if code else 'as a whole'}. "
                "`zeolit review log` lists the decisions and their ids"
            )

    _for_each(targets, db, decide, code)


def _for_each(
    targets: Targets,
    db: DatabasePath,
    decide: Callable[["Database", Target], None],
    framework: str | None = None,
) -> None:
    """All in one transaction, so a mistyped name changes nothing and creates no database."""
    with reading(db) as database:
        found = {
            x[1:]: x for x in (find_target(database, name, framework) for name in as_list(targets))
        }
    with writing(db) as database:
        papers = {target.paper for target in found.values()}
        before = _counting(database, papers)
        for target in found.values():
            decide(database, target)
        for (code, paper), source in _counting(database, papers).items():
            was = before.get((code, paper), source)
            if source != was and was not in ("mined", "reviewed"):
                log.info("For %s, %s now counts from %s in place of %s.", code, paper, source, was)


def _counting(db: "Database", papers: set[str]) -> dict[tuple[str, str], str]:
    own = without_overlap((x for x in stored_tallies(db) if x.paper in papers), count_blank=False)
    return {(x.framework, x.paper): x.source for tallies in own.values() for x in tallies}


def _decide(
    db: "Database", target: Target, verdict: str, note: str | None, changes: dict[str, Any]
) -> None:
    if target.key and is_record_key(target.key):
        if verdict != "rejected":
            _require_unrejected(db, target, None)
        decide_record(db, target.key, verdict, note, changes)
        return
    named = named_recipes(db, target)
    if named[0].status == "repeat":
        query = "SELECT key FROM recipes WHERE id = (SELECT original_id FROM recipes WHERE id = ?)"
        (original,) = db.execute(query, [named[0].id]).fetchone()
        raise ZeolitError(f"{target.key} only repeats {original}; decide on that one")
    number = named[0].decision
    if number is None or named[0].status == "rejected":
        # The values on show may have changed since the recipe was rejected.
        query = "SELECT max(note) FROM decisions WHERE id = ?"
        note = note or db.execute(query, [number]).fetchone()[0]
        db.execute("DELETE FROM sources WHERE id = ?", [number])
        number = _open_decision(db, named)
    copies = list(stored_recipes(db, "recipes.source_id = ?", [number]))
    counting = [copy for copy in copies if copy.status == "ok"]
    recipes = [
        replace(with_evidence(db, copy), doubts=(), **changes) for copy in counting or copies
    ]
    db.execute("DELETE FROM recipes WHERE source_id = ? AND status = 'ok'", [number])
    if verdict != "rejected":
        _require_unrejected(db, target, recipes[0].framework)
        insert_recipes(db, number, recipes, target.paper, key=copies[0].key)
    if verdict == "accepted" and copies[0].verdict == "corrected":
        verdict = "corrected"
    db.execute(
        "UPDATE decisions SET verdict = ?, note = coalesce(?, note), decided_at = ? WHERE id = ?",
        [verdict, note, timestamp(), number],
    )
    db.execute("UPDATE recipes SET decision_id = source_id WHERE source_id = ?", [number])
    settle(db, target.paper)


def _open_decision(db: "Database", named: list[Stored]) -> int:
    first = named[0]
    where = f"recipes.paper = ? AND kind = ? AND {IS_ORIGINAL}"
    others = stored_recipes(db, where, [first.paper, first.kind])
    siblings = sorted({fingerprint(other.recipe) for other in others if other.key != first.key})
    insert = "INSERT INTO sources (kind, name) VALUES ('reviewed', ?)"
    number = db.execute(insert, [first.file]).lastrowid
    assert number is not None
    db.execute(
        "INSERT INTO decisions VALUES (?, ?, ?, '', NULL, '', ?)",
        [number, first.paper, first.kind, json.dumps(siblings)],
    )
    recipes = [with_evidence(db, stored) for stored in named]
    insert_recipes(db, number, recipes, first.paper, status="judged", key=first.key)
    return number


def _require_unrejected(db: "Database", target: Target, framework: str | None) -> None:
    query = "SELECT * FROM rejected_papers WHERE paper = ? AND coalesce(framework = ?, true)"
    if db.execute(query, [target.paper, framework or ""]).fetchone():
        raise ZeolitError(
            f"the paper of {target.key} was rejected, so it would not count. First run "
            f"`zeolit review undo {target.paper}`"
        )
