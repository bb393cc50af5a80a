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
CREATE INDEX sources_by_path ON sources (path);
CREATE INDEX sources_by_content ON sources (sha256);
CREATE TABLE articles (
    id INTEGER PRIMARY KEY REFERENCES sources (id) ON DELETE CASCADE,
    paper TEXT NOT NULL,
    title_key TEXT,
    version TEXT NOT NULL,
    mentions TEXT,
    reason TEXT
);
CREATE INDEX articles_by_paper ON articles (paper);
CREATE INDEX articles_by_title ON articles (title_key, paper);
CREATE TABLE papers (
    doi TEXT PRIMARY KEY,
    title TEXT,
    authors TEXT,
    journal TEXT,
    year INTEGER
);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY REFERENCES sources (id) ON DELETE CASCADE,
    paper TEXT NOT NULL,
    origin TEXT NOT NULL,
    verdict TEXT NOT NULL,
    note TEXT,
    decided_at TEXT NOT NULL,
    siblings TEXT NOT NULL
);
CREATE INDEX decisions_by_paper ON decisions (paper);
CREATE TABLE rejected_papers (
    paper TEXT NOT NULL,
    framework TEXT,
    note TEXT,
    decided_at TEXT NOT NULL
);
CREATE INDEX rejections_by_paper ON rejected_papers (paper);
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
    time_h REAL,
    seeds TEXT,
    steps TEXT,
    doubts TEXT,
    key TEXT NOT NULL,
    paper TEXT NOT NULL,
    status TEXT NOT NULL,
    decision_id INTEGER REFERENCES decisions (id) ON DELETE SET NULL,
    original_id INTEGER REFERENCES recipes (id) ON DELETE SET NULL
);
CREATE INDEX recipes_by_original ON recipes (original_id, paper);
CREATE INDEX recipes_by_paper ON recipes (paper, status);
CREATE INDEX recipes_by_decision ON recipes (decision_id);
CREATE INDEX recipes_by_source ON recipes (source_id, doi);
CREATE INDEX recipes_by_framework ON recipes (framework);
CREATE TABLE elements (
    recipe_id INTEGER NOT NULL REFERENCES recipes (id) ON DELETE CASCADE,
    element TEXT NOT NULL,
    PRIMARY KEY (recipe_id, element)
);
CREATE TABLE quotes (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX quotes_by_source ON quotes (source_id);
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    recipe_id INTEGER NOT NULL REFERENCES recipes (id) ON DELETE CASCADE,
    row INTEGER,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    place TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    quote_id INTEGER NOT NULL REFERENCES quotes (id) ON DELETE CASCADE,
    rule TEXT NOT NULL
);
CREATE INDEX evidence_by_quote ON evidence (quote_id);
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
CREATE TABLE snapshots (
    id INTEGER PRIMARY KEY,
    taken_at TEXT NOT NULL
);
CREATE TABLE snapshot_tallies (
    tally TEXT NOT NULL,
    since INTEGER NOT NULL REFERENCES snapshots (id),
    until INTEGER REFERENCES snapshots (id)
);
CREATE TABLE remembered (
    kind TEXT NOT NULL,
    path TEXT NOT NULL,
    UNIQUE (kind, path)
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

_VERSION_2 = """
ALTER TABLE articles ADD COLUMN pack TEXT NOT NULL DEFAULT 'zeolite';
CREATE TABLE scr_records (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    paper TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    facts TEXT NOT NULL,
    doubts TEXT NOT NULL
);
CREATE INDEX scr_records_by_source ON scr_records (source_id);
CREATE INDEX scr_records_by_paper ON scr_records (paper, fingerprint);
CREATE TABLE scr_evidence (
    id INTEGER PRIMARY KEY,
    record_id INTEGER NOT NULL REFERENCES scr_records (id) ON DELETE CASCADE,
    row INTEGER,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    place TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    quote_id INTEGER NOT NULL REFERENCES quotes (id) ON DELETE CASCADE,
    rule TEXT NOT NULL
);
CREATE INDEX scr_evidence_by_quote ON scr_evidence (quote_id);
CREATE INDEX scr_evidence_by_record ON scr_evidence (record_id);
CREATE TABLE scr_decisions (
    paper TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    key TEXT NOT NULL,
    verdict TEXT NOT NULL,
    changes TEXT NOT NULL,
    note TEXT,
    decided_at TEXT NOT NULL,
    PRIMARY KEY (paper, fingerprint)
)
"""


def _create_tables(db: Database) -> None:
    for statement in _VERSION_1.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _add_scr_records(db: Database) -> None:
    for statement in _VERSION_2.split(";"):
        db.execute(statement)


def _add_quote_starts(db: Database) -> None:
    for table in ("evidence", "scr_evidence"):
        db.execute(f"ALTER TABLE {table} ADD COLUMN quote_start INTEGER")


MIGRATIONS: list[Callable[[Database], None]] = [_create_tables, _add_scr_records, _add_quote_starts]
"""The schema version, kept in SQLite's `user_version`, is the number of these that have run."""


def migrate(db: Database) -> None:
    """Bring the schema up to date, inside the caller's transaction."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, migration in enumerate(MIGRATIONS[version:], version + 1):
        migration(db)
        db.execute(f"PRAGMA user_version = {number}")
