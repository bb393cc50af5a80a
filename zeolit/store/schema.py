"""The database's tables. Each change to them is a new migration, never an edit of an old one."""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"ZEOL", "big")

_VERSION_1 = """
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT,
    sha256 TEXT
);
CREATE TABLE papers (
    doi TEXT PRIMARY KEY,
    title TEXT,
    authors TEXT,
    journal TEXT,
    year INTEGER
);
CREATE TABLE recipes (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    doi TEXT REFERENCES papers (doi),
    product TEXT NOT NULL,
    framework TEXT,
    failed INTEGER NOT NULL,
    osda TEXT,
    smiles TEXT,
    gel TEXT,
    temperature_k REAL,
    time_h REAL
);
CREATE INDEX recipes_by_source ON recipes (source_id, doi);
CREATE INDEX recipes_by_framework ON recipes (framework);
CREATE TABLE elements (
    recipe_id INTEGER NOT NULL REFERENCES recipes (id) ON DELETE CASCADE,
    element TEXT NOT NULL,
    PRIMARY KEY (recipe_id, element)
);
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    recipe_id INTEGER NOT NULL REFERENCES recipes (id) ON DELETE CASCADE,
    row INTEGER
);
CREATE INDEX evidence_by_recipe ON evidence (recipe_id);
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    doi TEXT REFERENCES papers (doi),
    framework TEXT NOT NULL,
    recipes INTEGER NOT NULL,
    blank INTEGER NOT NULL,
    elements TEXT NOT NULL,
    rows TEXT NOT NULL
);
CREATE TABLE frameworks (
    code TEXT PRIMARY KEY,
    structure TEXT NOT NULL
);
CREATE TABLE models (
    name TEXT PRIMARY KEY,
    npz BLOB NOT NULL
)
"""


def _create_tables(db: Database) -> None:
    for statement in _VERSION_1.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


MIGRATIONS: list[Callable[[Database], None]] = [_create_tables]
"""The schema version, kept in SQLite's `user_version`, is the number of these that have run."""


def migrate(db: Database) -> None:
    """Bring the schema up to date, inside the caller's transaction."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, migration in enumerate(MIGRATIONS[version:], version + 1):
        migration(db)
        db.execute(f"PRAGMA user_version = {number}")
