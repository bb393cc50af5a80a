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
_FORMAT_RANKS = {".xml": 0, ".nxml": 0, ".tei": 0, ".html": 1, ".htm": 1, ".xhtml": 1, ".pdf": 3}
_OTHER_FORMAT_RANK = 2

IS_ORIGINAL = "status IN ('ok', 'waiting', 'rejected', 'replaced') AND kind != 'reviewed'"
"""The recipes that were read from a file and repeat no other."""


def settle(db: "Database", paper: str) -> None:
    """Set the status of a paper's recipes. Call it whenever they or its decisions have changed."""
    _find_repeats(db, paper)
    by_kind = defaultdict(list)
    for stored in stored_recipes(db, f"recipes.paper = ? AND {IS_ORIGINAL}", [paper]):
        by_kind[stored.kind].append(stored)
    for kind, found in by_kind.items():
        decided = _decided(db, paper, kind, found)
        for stored in found:
            if judged := decided.get(stored.id):
                status = "rejected" if judged.verdict == "rejected" else "replaced"
            else:
                status = "waiting" if stored.recipe.doubts else "ok"
            decision = judged.decision if judged else None
            if (status, decision) != (stored.status, stored.decision):
                update = "UPDATE recipes SET status = ?, decision_id = ? WHERE id = ?"
                db.execute(update, [status, decision, stored.id])


def settle_decided(db: "Database") -> None:
    """`settle` every paper that has a decision."""
    for (paper,) in db.execute("SELECT DISTINCT paper FROM decisions").fetchall():
        settle(db, paper)


def is_markup(file: str) -> bool:
    """Whether a file is XML or HTML, which state what a PDF leaves to be guessed."""
    return _format_rank(file) < _OTHER_FORMAT_RANK


def _format_rank(file: str) -> int:
    return _FORMAT_RANKS.get(PurePath(file).suffix.lower(), _OTHER_FORMAT_RANK)


def _find_repeats(db: "Database", paper: str) -> None:
    """Set `original_id` where it is missing: on new recipes, and on repeats of deleted ones."""
    mined = "recipes.paper = ? AND kind = 'mined' AND original_id"
    files = defaultdict(list)
    for stored in stored_recipes(db, f"{mined} IS NULL", [paper]):
        files[stored.source].append(stored)
    for source, file in files.items():
        firsts: dict[str, Stored] = {}
        for stored in sorted(file, key=lambda stored: bool(stored.recipe.doubts)):
            _link(db, stored, firsts.setdefault(stored.key, stored))
        where = f"{mined} IS NOT NULL AND {IS_ORIGINAL} AND recipes.source_id != ?"
        if known := list(stored_recipes(db, where, [paper, source])):
            new = list(firsts.values())
            for later, earlier in pair_up(_recipes(db, known), _recipes(db, new)).items():
                better, worse = _ranked(known[earlier], new[later])
                _link(db, better, better)
                _link(db, worse, better)


def _ranked(*pair: Stored) -> list[Stored]:
    """The better file first, unless the other states more of the same gel, as a supplement may."""
    agree = len({stored.recipe.elements for stored in pair}) == 1

    def rank(stored: Stored) -> tuple[int, int, str]:
        recipe = stored.recipe
        unknown = sum(not x for x in (recipe.gel, recipe.osda, recipe.temperature_k, recipe.time_h))
        return unknown * agree, _format_rank(stored.file), stored.file

    return sorted(pair, key=rank)


def _link(db: "Database", stored: Stored, original: Stored) -> None:
    """Make a recipe its own original, or make it and its repeats those of another."""
    db.execute(
        """UPDATE recipes SET original_id = ?2, decision_id = NULL,
            status = CASE id WHEN ?2 THEN 'ok' ELSE 'repeat' END
        WHERE id = ?1""",
        [stored.id, original.id],
    )
    if stored is not original:
        move = "UPDATE recipes SET original_id = ? WHERE original_id = ?"
        db.execute(move, [original.id, stored.id])


def _decided(db: "Database", paper: str, kind: str, found: list[Stored]) -> dict[int, Stored]:
    """The id of each recipe that has a decision, with what was judged."""
    query = "SELECT id, siblings FROM decisions WHERE paper = ? AND origin = ?"
    judged, siblings = [], []
    for decision, others in db.execute(query, [paper, kind]).fetchall():
        judged.append(next(stored_recipes(db, "recipes.source_id = ?", [decision])))
        siblings.append(set(json.loads(others)))
    pairs = pair_up(_recipes(db, judged), _recipes(db, found), siblings) if judged else {}
    return {found[later].id: judged[earlier] for later, earlier in pairs.items()}


def _recipes(db: "Database", stored: list[Stored]) -> list[Recipe]:
    return [with_evidence(db, one) for one in stored]
