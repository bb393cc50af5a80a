"""The folders and rule files that the database remembers from one run of mining to the next."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.articles.reading import article_files
from zeolit.errors import ZeolitError
from zeolit.mining.rules import Pack
from zeolit.rows import Row
from zeolit.store.articles import (
    articles,
    drop,
)
from zeolit.store.database import (
    reading,
    real_path,
    stored_path,
    writing,
)

if TYPE_CHECKING:
    pass

log = logging.getLogger("zeolit")


def mined_before(db: Path, pack: Pack) -> list[Path]:
    """The folders that were mined and, outside them, the files that are still there."""
    folders = []
    for folder in _remembered(db, _kind(pack, "folder")):
        if any(article_files(folder, on_failure=lambda error: None)):
            folders.append(folder)
        else:
            log.warning("%s has no article now. If they have moved, name their new place.", folder)
    inside = set(folders)
    with reading(db) as database:
        query = """SELECT path FROM sources JOIN articles USING (id)
            WHERE pack = ? AND path IS NOT NULL ORDER BY path"""
        paths = database.execute(query, [pack]) if database else ()
        files = (real_path(path) for (path,) in paths)
        alone = [file for file in files if inside.isdisjoint(file.parents) and file.is_file()]
    return [folder for folder in folders if inside.isdisjoint(folder.parents)] + alone


def own_rules(db: Path, pack: Pack) -> list[Path]:
    """Mining without them would drop every recipe that they found."""
    files = _remembered(db, _kind(pack, "rules"))
    for file in files:
        if not file.exists():
            raise ZeolitError(
                f"{file}, a rule file of the last run, is gone. Name its new place with --rules, "
                "or go on without it with --no-rules"
            )
        log.info("Using the rules in %s, as in the last run.", file)
    return files


def remember(db: Path, pack: Pack, folders: Iterable[Path], rule_files: list[Path]) -> None:
    """Folders are added to those before, and rule files take the place of those before."""
    of_folders, of_rules = _kind(pack, "folder"), _kind(pack, "rules")
    new = sorted({folder.resolve() for folder in folders}.difference(_remembered(db, of_folders)))
    if new or rule_files != _remembered(db, of_rules):
        kinds = {of_folders: new, of_rules: rule_files}
        rows = [(kind, stored_path(path)) for kind, paths in kinds.items() for path in paths]
        with writing(db) as database:
            database.execute("DELETE FROM remembered WHERE kind = ?", [of_rules])
            database.conn.executemany("INSERT OR IGNORE INTO remembered VALUES (?, ?)", rows)


def drop_gone(db: Path, pack: Pack) -> list[Row]:
    """Forget the folders that are gone, and drop what came from files that are."""
    kind = _kind(pack, "folder")
    gone = [path for path in _remembered(db, kind) if not path.is_dir()]
    with writing(db) as database:
        forget = "DELETE FROM remembered WHERE kind = ? AND path = ?"
        database.conn.executemany(forget, [[kind, stored_path(path)] for path in gone])
        return [drop(database, x) for x in articles(database, "pack = ?", pack) if x.is_gone]


def _remembered(db: Path, kind: str) -> list[Path]:
    with reading(db) as database:
        query = "SELECT path FROM remembered WHERE kind = ? ORDER BY rowid"
        return [real_path(path) for (path,) in database.execute(query, [kind])] if database else []


def _kind(pack: Pack, what: str) -> str:
    return what if pack == "zeolite" else f"{pack} {what}"
