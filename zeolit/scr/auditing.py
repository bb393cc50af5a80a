"""Listing the stored SCR records with their evidence, and correcting them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from zeolit.crystal.codes import parse_code
from zeolit.doi import parse_doi
from zeolit.errors import UsageError
from zeolit.rows import Row, to_frame
from zeolit.scr.materials import composition
from zeolit.scr.record import FACTS
from zeolit.scr.values import record_of, typed_facts
from zeolit.store.database import DatabasePath, reading
from zeolit.store.recipe import element_symbol
from zeolit.store.reviewing import correct_record
from zeolit.store.scr_records import StoredRecord, record_evidence, stored_records
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

STATUSES = "counted", "waiting", "overlap", "repeat", "rejected"
COLUMNS = ["id", "doi", "source", "status", "decision", *FACTS, "doubts", "evidence", "quotes"]


def audit(
    terms: str | Iterable[str] = (), *, statuses: str | Iterable[str] = (), db: DatabasePath = None
) -> "pd.DataFrame":
    """The records that meet every term: an element, an IZA code, a DOI, or part of a name.

    Repeated and rejected ones are listed only if `statuses` asks for them.
    """
    return to_frame(audit_rows(terms, statuses, db), COLUMNS)


def audit_rows(
    terms: str | Iterable[str], statuses: str | Iterable[str], db: DatabasePath
) -> list[Row]:
    """The rows of `audit`."""
    terms, wanted = as_list(terms), set(as_list(statuses)) or set(STATUSES[:3])
    if unknown := wanted.difference(STATUSES):
        raise UsageError(f"no status is named {min(unknown)!r}; there are {', '.join(STATUSES)}")
    rows = []
    with reading(db) as database:
        for record in stored_records(database) if database else ():
            if database and record.status in wanted and all(_meets(record, x) for x in terms):
                evidence = record_evidence(database, record)
                about = record.key, parse_doi(record.paper), record.kind, record.status
                facts = record.facts | {"loadings": record.facts["loadings"] or None}
                values = *about, record.verdict, *map(facts.get, FACTS), record.doubts
                place = ", ".join([record.file, *(x.place for x in evidence[:1])])
                quotes = list(dict.fromkeys(x.quote for x in evidence))
                rows.append(dict(zip(COLUMNS, (*values, place, quotes), strict=True)))
    return rows


def correct(
    record: str, *, note: str | None = None, db: DatabasePath = None, **values: Any
) -> None:
    """Accept a record with other values, such as `conversion=0.9` or `reaction_k="200 °C"`."""
    correct_values(record, values, note, db)


def correct_values(record: str, values: Row, note: str | None, db: DatabasePath) -> None:
    """`correct`, with keys that may be any text."""
    if not (changes := typed_facts(values)):
        raise UsageError("name a value to correct, such as conversion=0.9")
    if "catalyst" in changes:
        named = record_of(changes).facts()
        changes |= {key: named[key] for key in ("metals", "loadings", "support", "framework")}
    correct_record(record, changes, note, db)


def _meets(stored: StoredRecord, term: str) -> bool:
    record = record_of(stored.facts)
    if doi := parse_doi(term):
        return stored.paper == doi
    if symbol := element_symbol(term):
        return symbol in composition(record)
    if parse_code(term) and parse_code(term) == record.framework:
        return True
    names = stored.key, record.catalyst, record.support, record.method, *record.materials
    return any(term.lower() in name.lower() for name in names if name)
