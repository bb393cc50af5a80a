"""Reading SCR records from articles, as rows or into the database."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

from zeolit.articles.document import Document
from zeolit.errors import OnFailure, raise_failure
from zeolit.mining.files import article_rows
from zeolit.mining.rules import Rules, load_rules
from zeolit.resources import File
from zeolit.rows import Row, to_frame
from zeolit.scr.record import FACTS, Record
from zeolit.scr.text.extracting import extract_records
from zeolit.store.database import DatabasePath
from zeolit.store.importing import Files
from zeolit.store.mining import Miner, mine_rows
from zeolit.store.rows import short_hash
from zeolit.store.scr_records import Findings, NewRecord

if TYPE_CHECKING:
    import pandas as pd

_RESULT = "catalyst", "conversion", "selectivity", "reaction_k", "ghsv_per_h", "whsv_ml_per_g_h"
_MINED = "file", "doi", "status", "records", "frameworks", "waiting", "repeats", "reason"


def extract(
    files: File | Iterable[File],
    *,
    rules: Iterable[File] = (),
    chemdataextractor: File | None = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each result in these articles, with its catalyst, test and preparation."""
    rows = extract_rows(files, rules, chemdataextractor, jobs, on_failure)
    return to_frame(rows, ("file", "doi", *FACTS, "doubts", "evidence"))


def extract_rows(
    files: File | Iterable[File],
    rules: Iterable[File],
    chemdataextractor: File | None,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows of `extract`, streamed."""
    read = partial(_rows, load_rules(rules, "scr"))
    return article_rows(read, files, chemdataextractor, jobs, on_failure)


def mine(
    inputs: Files | None = None,
    *,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    **options: Any,
) -> "pd.DataFrame":
    """As `zeolit.mine`, with the same options, for SCR records."""
    rows = mine_rows(inputs, **options, db=db, jobs=jobs, on_failure=on_failure, miner=MINER)
    return to_frame(rows, _MINED)


def for_storing(record: Record, is_mined: bool) -> NewRecord:
    """A mined result stays the same one when better rules find more of its preparation."""
    facts = record.facts()
    has_result = record.conversion is not None or record.selectivity is not None
    told_by = (*_RESULT, "exposures") if is_mined and has_result else FACTS
    fingerprint = short_hash(json.dumps([facts[name] for name in told_by]))
    return NewRecord(fingerprint, facts, record.doubts, record.evidence)


def _findings(document: Document, rules: Rules, mentions: Collection[str]) -> Findings:
    found = extract_records(document, rules, mentions)
    return Findings([for_storing(record, True) for record in found.records], found.reason)


def _rows(rules: Rules, document: Document, mentions: list[str]) -> list[Row] | str:
    found = extract_records(document, rules, mentions)
    rows = [
        {"doi": document.doi, **x.facts(), "loadings": x.loadings or None}
        | {"doubts": list(x.doubts), "evidence": list(map(asdict, x.evidence))}
        for x in found.records
    ]
    return rows or f"no SCR record: {found.reason}"


MINER = Miner("scr", _findings)
