"""Finding the recipe, record or paper that a user names."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zeolit.doi import parse_doi
from zeolit.errors import UsageError, ZeolitError
from zeolit.store.database import stored_path
from zeolit.store.rows import Stored, stored_recipes
from zeolit.store.tallies import SOURCE_ORDER, built_in_tallies

if TYPE_CHECKING:
    from sqlite_utils import Database

_NAMED_FIRST = {"ok": 0, "waiting": 0, "rejected": 1, "replaced": 1, "judged": 2, "repeat": 3}


class Target(NamedTuple):
    """What a name stands for."""

    name: str
    paper: str
    key: str | None
    """None for a whole paper."""


def find_target(db: "Database | None", name: str, framework: str | None = None) -> Target:
    """`name` is an id, a DOI or the path of a mined file. A paper must report `framework`."""
    text = name.strip().encode(errors="replace").decode()
    paper = parse_doi(text) or text
    if db is None:
        frameworks = {x.framework for x in built_in_tallies() if x.paper == paper}
    else:
        query = """SELECT paper FROM recipes WHERE key = ?1
            UNION SELECT paper FROM scr_records WHERE key = ?1
            UNION SELECT paper FROM scr_decisions WHERE key = ?1"""
        if owners := db.execute(query, [text.lower()]).fetchall():
            if framework:
                raise UsageError(f"a framework goes with a paper, and {name} is a recipe")
            return Target(name, owners[0][0], text.lower())
        query = "SELECT paper FROM articles JOIN sources USING (id) WHERE path = ?"
        (paper,) = db.execute(query, [stored_path(Path(name))]).fetchone() or [paper]
        query = """SELECT framework FROM recipes WHERE paper = ?1
            UNION SELECT framework FROM tallies WHERE doi = ?1
            UNION SELECT framework FROM rejected_papers WHERE paper = ?1
            UNION SELECT NULL FROM scr_records WHERE paper = ?1
            UNION SELECT NULL FROM articles WHERE paper = ?1"""
        frameworks = {code for (code,) in db.execute(query, [paper])}
    if not frameworks:
        raise ZeolitError(
            f"{name} is no known recipe, paper or mined file. `zeolit recipes` shows the ids of "
            "recipes, and `zeolit audit` the DOIs"
        )
    if framework and framework not in frameworks:
        raise ZeolitError(f"{name} has no recipe for {framework}")
    return Target(name, paper, None)


def named_recipes(db: "Database", target: Target) -> list[Stored]:
    """The rows that have the key in one source: one row, or the equal rows of a table."""
    found = list(stored_recipes(db, "recipes.paper = ? AND key = ?", [target.paper, target.key]))
    if not found:
        raise ZeolitError(f"{target.name} has just been mined again; look up its new id")
    first = min(found, key=lambda x: (_NAMED_FIRST[x.status], SOURCE_ORDER.index(x.kind)))
    return [x for x in found if (x.source, x.status) == (first.source, first.status)]
