"""Importing SCR tables into the database."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zeolit.doi import parse_doi
from zeolit.errors import OnFailure, TableError, ZeolitError, raise_failure
from zeolit.mining.records import Evidence
from zeolit.rows import Row, to_frame
from zeolit.scr.mining import for_storing
from zeolit.scr.published import BOOKS, published_books, read_published
from zeolit.scr.record import TARGETS, Record
from zeolit.scr.values import fact_columns, record_of, row_facts
from zeolit.store.database import DatabasePath, stored_path, writing
from zeolit.store.importing import Files, as_paths
from zeolit.store.recipe import Paper
from zeolit.store.rows import insert_papers
from zeolit.store.scr_records import insert_records
from zeolit.tables import Table, is_unknown, read_table
from zeolit.text import path_text, some_of

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database


class Sheet(NamedTuple):
    """What a table holds."""

    path: Path
    kind: str
    records: list[tuple[str | None, Record]]
    refused: list[str | None]
    """The DOI of each row that couldn't be read."""


def import_tables(
    files: Files, *, db: DatabasePath = None, on_failure: OnFailure = raise_failure
) -> "pd.DataFrame":
    """Import your own tables, or the folder of the SCR paper's workbooks. A row for each.

    Importing a file again updates the papers that it lists, and keeps its other papers.
    """
    return to_frame(import_rows(files, db, on_failure))


def import_rows(files: Files, db: DatabasePath, on_failure: OnFailure) -> list[Row]:
    """The rows of `import_tables`."""
    if not (sheets := read_sheets(files, on_failure)):
        return []
    with writing(db) as database:
        return [_store(database, sheet) for sheet in sheets]


def read_sheets(files: Files, on_failure: OnFailure) -> list[Sheet]:
    """The published workbooks are one sheet, however many of them are named."""
    sheets = {}
    for path in as_paths(files):
        failures: list[ZeolitError] = []
        try:
            if books := published_books(path):
                folder = books[BOOKS[0]].parent
                if folder not in sheets:
                    sheets[folder] = Sheet(folder, "scr-published", read_published(books), [])
            elif path.is_dir():
                raise TableError(f"a folder must hold the published {', '.join(BOOKS)} workbooks")
            else:
                sheets[path] = _own_sheet(path, failures.append)
        except TableError as error:
            failures.append(TableError(f"{path}: {error}"))
        for failure in failures:
            on_failure(failure)
    return list(sheets.values())


def _own_sheet(path: Path, on_failure: OnFailure) -> Sheet:
    table = read_table(path, _is_header, "conversion or selectivity, among others")
    known = {*fact_columns(table.columns), "", "doi", "file", "doubts", "evidence"}
    if others := [x for x in table.columns if x not in known]:
        logging.getLogger("zeolit").warning("%s: not imported: %s.", path, some_of(others))
    sheet, units = Sheet(path, "scr-user", [], []), _percentages(table)
    for number, cells in table.rows:
        doi = None
        try:
            row = table.record(cells)
            doi = parse_doi(row.get("doi", ""))
            if not doi and not is_unknown(row.get("doi", "")):
                raise TableError(f"{row['doi']!r} is not a DOI")
            record = record_of(row_facts(table, row, units))
        except ZeolitError as error:
            sheet.refused.append(doi)
            on_failure(TableError(f"{path}, line {number}: {error}"))
            continue
        quote = "; ".join(x for name, x in row.items() if x and name != "evidence")
        evidence = Evidence("row", "", f"row {number}", 0, len(quote), quote, "table")
        doubts = () if row.get("doubts", "") in ("", "[]") else (row["doubts"].strip('["]'),)
        sheet.records.append((doi, replace(record, doubts=doubts, evidence=(evidence,))))
    if not sheet.records:
        raise TableError("it has no row that can be imported")
    return sheet


def _is_header(columns: set[str]) -> bool:
    return len(columns) > 1 and any(
        name in TARGETS for name, _ in fact_columns([*columns]).values()
    )


def _percentages(table: Table) -> dict[str, str]:
    """A column in which most values are above 1 is in percent."""
    units = {}
    for target in TARGETS:
        values = []
        for _, cells in table.rows:
            with suppress(TableError):
                values.append(table.number(table.record(cells), target))
        if 2 * sum(x > 1 for x in values if x) > sum(map(bool, values)):
            units[target] = "%"
    return units


def _store(db: "Database", sheet: Sheet) -> Row:
    path, new = stored_path(sheet.path), [(doi, for_storing(x, False)) for doi, x in sheet.records]
    records = [(doi or f"no-doi:{record.fingerprint}", record) for doi, record in new]
    dois = {doi for doi, _ in new}
    older = """SELECT scr_records.id, paper FROM scr_records JOIN sources ON sources.id = source_id
        WHERE path = ? AND kind = ?"""
    retired = [
        (number,)
        for number, paper in db.execute(older, [path, sheet.kind])
        if parse_doi(paper) in dois.difference(sheet.refused)
    ]
    db.conn.executemany("DELETE FROM scr_records WHERE id = ?", retired)
    db.execute(
        "DELETE FROM sources WHERE path = ? AND kind = ? "
        "AND id NOT IN (SELECT source_id FROM scr_records)",
        [path, sheet.kind],
    )
    insert = "INSERT INTO sources (kind, name, path) VALUES (?, ?, ?)"
    source = db.execute(insert, [sheet.kind, Path(path).name, path]).lastrowid
    assert source is not None
    insert_papers(db, (Paper(doi) for doi in sorted(filter(None, dois))))
    insert_records(db, source, records)
    return {
        "file": path_text(sheet.path),
        "source": sheet.kind,
        "status": "replaced" if retired else "added",
        "records": len(records),
        "papers": len(dois - {None}),
        "doubtful": sum(bool(record.doubts) for _, record in records),
        "refused_rows": len(sheet.refused),
    }
