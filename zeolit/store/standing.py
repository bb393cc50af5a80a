"""Working out the status of each recipe of a paper, from its files and the user's decisions.

docs/database.md lists the statuses.
"""

import json
from collections import defaultdict
from pathlib import PurePath
from typing import TYPE_CHECKING

from zeolit.store.matching import pair_up
from zeolit.store.recipe import Recipe
from zeolit.store.rows import Stored, stored_recipes, with_evidence

if TYPE_CHECKING:
    from sqlite_utils import Database

# Markup keeps subscripts and tables that a PDF loses.
_FORMAT_RANKS = {".xml": 0, ".nxml": 0, ".html": 1, ".htm": 1, ".pdf": 3}
_OTHER_FORMAT_RANK = 2


def settle(db: "Database", paper: str) -> None:
    """Set the status of a paper's recipes. Call it whenever they or its decisions have changed."""
    found = list(stored_recipes(db, "recipes.paper = ?", [paper]))
    files = defaultdict(list)
    for stored in sorted(found, key=_rank):
        if stored.kind != "reviewed":
            files[stored.source].append(stored)
    judged = list({x.decision: x for x in found if x.status == "judged"}.values())

    repeats = _repeats(db, [file for file in files.values() if file[0].kind == "mined"])
    decided: dict[int, Stored] = {}
    for file in files.values():
        decided |= _decided(db, file, judged)
    for stored in (stored for file in files.values() for stored in file):
        decision = decided.get(stored.id) or decided.get(repeats.get(stored.id, 0))
        if stored.id in repeats:
            status = "repeat"
        elif decision:
            status = "rejected" if decision.verdict == "rejected" else "replaced"
        else:
            status = "waiting" if stored.recipe.doubts else "ok"
        number = decision.decision if decision else None
        if (status, number) != (stored.status, stored.decision):
            update = "UPDATE recipes SET status = ?, decision_id = ? WHERE id = ?"
            db.execute(update, [status, number, stored.id])


def settle_decided(db: "Database") -> None:
    """`settle` every paper that has a decision."""
    for (paper,) in db.execute("SELECT DISTINCT paper FROM decisions").fetchall():
        settle(db, paper)


def is_markup(file: str) -> bool:
    """Whether a file is XML or HTML, which state what a PDF leaves to be guessed."""
    return _format_rank(file) < _OTHER_FORMAT_RANK


def _format_rank(file: str) -> int:
    return _FORMAT_RANKS.get(PurePath(file).suffix.lower(), _OTHER_FORMAT_RANK)


def _rank(stored: Stored) -> tuple[int, str, bool]:
    return _format_rank(stored.file), stored.file, bool(stored.recipe.doubts)


def _repeats(db: "Database", files: list[list[Stored]]) -> dict[int, int]:
    """The id of each recipe that repeats another, with the id of that one."""
    repeats: dict[int, int] = {}
    kept: list[Stored] = []
    for file in files:
        pairs = pair_up(_recipes(db, kept), _recipes(db, file)) if kept else {}
        repeats |= {file[later].id: kept[earlier].id for later, earlier in pairs.items()}
        firsts: dict[str, Stored] = {}
        for stored in file:
            if stored.id not in repeats and firsts.setdefault(stored.key, stored) is not stored:
                repeats[stored.id] = firsts[stored.key].id
        kept += firsts.values()
    return repeats


def _decided(db: "Database", file: list[Stored], judged: list[Stored]) -> dict[int, Stored]:
    """The id of each recipe of a file that has a decision, with what was judged."""
    own, siblings = [], []
    for stored in judged:
        query = "SELECT origin, siblings FROM decisions WHERE id = ?"
        origin, others = db.execute(query, [stored.decision]).fetchone()
        if origin == file[0].kind:
            own.append(stored)
            siblings.append(set(json.loads(others)))
    pairs = pair_up(_recipes(db, own), _recipes(db, file), siblings) if own else {}
    return {file[later].id: own[earlier] for later, earlier in pairs.items()}


def _recipes(db: "Database", stored: list[Stored]) -> list[Recipe]:
    return [with_evidence(db, one) for one in stored]
