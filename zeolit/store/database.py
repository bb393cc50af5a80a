"""Opening the database: to read without creating it, or to write in one transaction."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.errors import ZeolitError
from zeolit.resources import File
from zeolit.store.tallies import insert_built_in
from zeolit.text import path_text

if TYPE_CHECKING:
    from sqlite_utils import Database

DatabasePath = File | None
"""None means `ZEOLIT_DB`, or else `./zeolit.db`."""

_WAIT_FOR_WRITER_SECONDS = 120


def database_path(db: DatabasePath) -> Path:
    """The file that `db` stands for."""
    return Path(db or os.environ.get("ZEOLIT_DB") or "zeolit.db").expanduser()


def stored_path(path: Path) -> str:
    """The one spelling of a file's path."""
    return path_text(path.resolve())


def real_path(stored: str) -> Path:
    """The inverse of `stored_path`."""
    if os.name == "nt":  # There names are Unicode, and a backslash ends a folder's.
        return Path(stored)
    raw = re.sub(rb"\\x([89a-f][0-9a-f])", lambda x: bytes([int(x[1], 16)]), stored.encode())
    return Path(os.fsdecode(raw))


def timestamp() -> str:
    """Now, in ISO 8601."""
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def reading(db: DatabasePath) -> Iterator["Database | None"]:
    """A consistent view of the database, or None if there is none yet."""
    path = database_path(db)
    if not path.exists():
        yield None
        return
    from zeolit.store.schema import MIGRATIONS, migrate

    with _connected(path) as database:
        database.execute("BEGIN")
        version = _checked_version(database, path)
        if 0 < version < len(MIGRATIONS):
            # Reading never changes the file, which may be read-only: upgrade a copy in memory.
            database.conn.deserialize(database.conn.serialize())
            migrate(database)
        yield database if version else None


@contextmanager
def writing(db: DatabasePath) -> Iterator["Database"]:
    """One transaction. A new database starts from the built-in reference."""
    from zeolit.store.schema import migrate

    path = database_path(db)
    with _connected(path) as database:
        # Taking the write lock first makes a second writer wait, where it would otherwise fail.
        database.execute("BEGIN IMMEDIATE")
        is_new = _checked_version(database, path) == 0
        migrate(database)
        if is_new:
            insert_built_in(database)
        yield database
        _link_added_frameworks(database)
        database.execute("COMMIT")


def _link_added_frameworks(database: "Database") -> None:
    """A recipe may name a framework that the user adds, before or after it."""
    database.execute("""
        UPDATE recipes SET framework = upper(trim(product, ' *-'))
        WHERE EXISTS (SELECT * FROM frameworks) AND framework IS NULL
            AND upper(trim(product, ' *-')) IN (SELECT code FROM frameworks)
    """)


@contextmanager
def _connected(path: Path) -> Iterator["Database"]:
    from sqlite_utils import Database

    try:
        with closing(sqlite3.connect(path.absolute(), _WAIT_FOR_WRITER_SECONDS)) as connection:
            database = Database(connection, execute_plugins=False)
            database.execute("PRAGMA foreign_keys = ON")
            yield database
    except sqlite3.Error as error:
        raise ZeolitError(f"{path}: can't use the database: {error}") from None


def _checked_version(database: "Database", path: Path) -> int:
    from zeolit.store.schema import APPLICATION_ID, MIGRATIONS

    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID and (version or database.table_names()):
        raise ZeolitError(f"{path} is another program's database; choose another file with --db")
    if version > len(MIGRATIONS):
        raise ZeolitError(
            f"{path} has schema version {version}, and this zeolit knows only "
            f"{len(MIGRATIONS)}. Upgrade zeolit"
        )
    return int(version)
