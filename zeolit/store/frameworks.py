"""Frameworks that the user has added, such as those approved since this zeolit was made."""

import json
from typing import TYPE_CHECKING

from zeolit.crystal.codes import bare_code, parse_code, require_code
from zeolit.store.database import DatabasePath, reading

if TYPE_CHECKING:
    from sqlite_utils import Database

    from zeolit.crystal.structure import Crystal

_ARRAYS = ("cell", "fractional", "numbers", "occupancy", "orbits")


def store_framework(db: "Database", code: str, structure: "Crystal") -> None:
    """Keep the atoms, not their descriptors, so that any later zeolit can describe them anew."""
    arrays = {name: getattr(structure, name).tolist() for name in _ARRAYS}
    db.table("frameworks").insert({"code": code, "structure": json.dumps(arrays)}, replace=True)


def drop_framework(db: "Database", code: str) -> None:
    """Recipes keep an approved code. Any other was theirs only through this framework."""
    db.execute("DELETE FROM frameworks WHERE code = ?", [code])
    if not parse_code(code):
        db.execute("UPDATE recipes SET framework = NULL WHERE framework = ?", [code])


def added_frameworks(db: DatabasePath) -> list["Crystal"]:
    """Each added framework, named by its code."""
    import numpy as np

    from zeolit.crystal.structure import Crystal

    with reading(db) as database:
        query = "SELECT code, structure FROM frameworks ORDER BY code"
        rows = database.execute(query).fetchall() if database else []
    return [
        Crystal(**{key: np.array(x) for key, x in json.loads(text).items()}, name=code)
        for code, text in rows
    ]


def known_code(text: str, db: DatabasePath) -> str:
    """`require_code`, but the code of an added framework will do too."""
    code = bare_code(text)
    if code and not parse_code(text) and code in (added.name for added in added_frameworks(db)):
        return code
    return require_code(text)
