"""SCR records as rows of the database. `zeolit.scr` knows what their values mean."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from zeolit.doi import parse_doi
from zeolit.errors import ZeolitError
from zeolit.mining.records import Evidence
from zeolit.rows import Row
from zeolit.store.database import DatabasePath, reading, timestamp
from zeolit.store.rows import EvidenceWriter, evidence_of, short_hash
from zeolit.store.standing import is_markup

if TYPE_CHECKING:
    from sqlite_utils import Database

SOURCE_ORDER = "scr-user", "mined", "scr-published"
"""Of the sources that give results for one paper, only the first counts."""
_EVIDENCE = "scr_evidence", "record_id"


class NewRecord(NamedTuple):
    """A record to store."""

    fingerprint: str
    """The same for the same result, so that a decision on it outlasts mining it again."""
    facts: Row
    doubts: tuple[str, ...]
    evidence: tuple[Evidence, ...]


class Findings(NamedTuple):
    """The records of an article or, if there is none, the reason."""

    records: list[NewRecord]
    reason: str | None


class StoredRecord(NamedTuple):
    """With any correction applied."""

    id: int
    key: str
    paper: str
    source: int
    kind: str
    file: str
    facts: Row
    doubts: list[str]
    verdict: str | None
    status: str
    """`counted`, `waiting`, `rejected`, `repeat` or `overlap`."""


def is_record_key(key: str | None) -> bool:
    """A recipe's key starts with r."""
    return bool(key and re.fullmatch("s[0-9a-f]{10}", key))


def insert_records(db: "Database", source: int, records: Iterable[tuple[str, NewRecord]]) -> None:
    """Add records, each with its paper."""
    evidence = EvidenceWriter(db, source, *_EVIDENCE)
    for paper, (fingerprint, facts, doubts, quoted) in records:
        key = "s" + short_hash(paper + fingerprint)
        number = db.conn.execute(
            "INSERT INTO scr_records VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            [source, key, paper, fingerprint, json.dumps(facts), json.dumps(doubts)],
        ).lastrowid
        evidence.add(number, None, quoted)


def stored_records(db: "Database", paper: str | None = None) -> list[StoredRecord]:
    """Those of one paper, or of all, in the order in which they were added."""
    query = f"""
        SELECT r.id, r.key, paper, source_id, kind, name, facts, doubts, verdict, changes,
            fingerprint, paper IN (SELECT paper FROM rejected_papers WHERE framework IS NULL)
        FROM scr_records AS r JOIN sources ON sources.id = source_id
            LEFT JOIN scr_decisions USING (paper, fingerprint)
        {"" if paper is None else "WHERE paper = ?"}"""
    rows = db.execute(query, [] if paper is None else [paper]).fetchall()
    rows.sort(key=lambda row: (SOURCE_ORDER.index(row[4]), not is_markup(row[5]), row[0]))
    found, seen, winners = [], set(), dict[str, str]()
    for *head, facts, doubts, verdict, changes, fingerprint, is_rejected in rows:
        owner, kind = head[2], head[4]
        facts = json.loads(facts) | json.loads(changes or "{}")
        status = "counted"
        if (owner, fingerprint) in seen:
            status = "repeat"
        elif is_rejected or verdict == "rejected":
            status = "rejected"
        elif winners.get(owner, kind) != kind:
            status = "overlap"
        elif json.loads(doubts) and not verdict:
            status = "waiting"
        elif facts["conversion"] is not None or facts["selectivity"] is not None:
            winners[owner] = kind
        seen.add((owner, fingerprint))
        found.append(StoredRecord._make((*head, facts, json.loads(doubts), verdict, status)))
    return sorted(found, key=lambda record: record.id)


def count_records(db: DatabasePath, status: str, framework: str | None = None) -> int:
    """How many have a status: in all, or on one framework."""
    with reading(db) as database:
        if database is None:
            return 0
        # Parsing every record is slow, so only the papers that may have one are read.
        query = """SELECT paper FROM scr_records WHERE (?1 != 'waiting' OR doubts != '[]')
            AND (?2 IS NULL OR json_extract(facts, '$.framework') = ?2)
            UNION SELECT paper FROM scr_decisions"""
        papers = database.execute(query, [status, framework]).fetchall()
        found = [x for (paper,) in papers for x in stored_records(database, paper)]
    return sum(x.status == status and framework in (None, x.facts["framework"]) for x in found)


def record_evidence(db: "Database", record: StoredRecord) -> tuple[Evidence, ...]:
    """The words that its values were read from."""
    return evidence_of(db, record.id, *_EVIDENCE)


def decide_record(
    db: "Database", key: str, verdict: str | None, note: str | None, changes: Mapping[str, Any]
) -> None:
    """Note a decision, keeping earlier corrections; or with no verdict, take it back."""
    query = """SELECT paper, fingerprint FROM scr_records WHERE key = ?1
        UNION SELECT paper, fingerprint FROM scr_decisions WHERE key = ?1"""
    owner, where = db.execute(query, [key]).fetchone(), "WHERE paper = ? AND fingerprint = ?"
    earlier = db.execute(f"SELECT changes, note FROM scr_decisions {where}", owner).fetchone()
    db.execute(f"DELETE FROM scr_decisions {where}", owner)
    if verdict is None:
        if not earlier:
            raise ZeolitError(f"there is no decision on {key}")
        return
    changed = json.loads(earlier[0] if earlier else "{}") | dict(changes)
    verdict = "corrected" if changed and verdict == "accepted" else verdict
    values = key, verdict, json.dumps(changed), note or (earlier and earlier[1]), timestamp()
    db.execute("INSERT INTO scr_decisions VALUES (?, ?, ?, ?, ?, ?, ?)", [*owner, *values])


def record_decisions(db: "Database") -> list[tuple[Any, ...]]:
    """As the lines of the review log."""
    query = """SELECT key, verdict, paper, note, decided_at,
        EXISTS (SELECT * FROM scr_records WHERE paper = d.paper AND fingerprint = d.fingerprint)
        FROM scr_decisions AS d"""
    return [
        (key, verdict, parse_doi(paper), None, None, note, time, bool(found))
        for key, verdict, paper, note, time, found in db.execute(query)
    ]
