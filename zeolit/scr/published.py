"""The six workbooks of the SCR paper, whose rows are aligned."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from zeolit.doi import parse_doi
from zeolit.errors import TableError
from zeolit.mining.records import Evidence
from zeolit.scr.record import METHODS, STEPS, TIMED_STEPS, Record, is_possible, window
from zeolit.tables import cell_text, workbook_sheets

BOOKS = "conversion", "ghsv", "temperature", "method", "synthesis", "materials"
_STEP_COLUMNS = (
    *("dry", "calcined", "exchanges", "ages", "filters", "washs", "vaps", "crushs", "sieves"),
    *("mixs", "dissolves", "stirs", "impregnates", "grind"),
)
_COLUMN_OF = dict(zip(STEPS, _STEP_COLUMNS, strict=True))


def published_books(path: Path) -> dict[str, Path]:
    """The workbooks, if this is their folder or one of them."""
    folder = path if path.is_dir() else path.parent
    found = {x.stem.lower(): x for x in folder.glob("*") if x.suffix.lower() == ".xlsx"}
    is_theirs = found.keys() >= {*BOOKS} and (path.is_dir() or path in map(found.get, BOOKS))
    return {name: found[name] for name in BOOKS} if is_theirs else {}


def read_published(books: dict[str, Path]) -> list[tuple[str | None, Record]]:
    """Each row's DOI and record. They write 0 for what is unknown."""
    sheets = [list(next(workbook_sheets(books[name].read_bytes()))[0]) for name in BOOKS]
    try:
        return [
            _record(
                number,
                *(
                    dict(zip(sheet[0], row, strict=False))
                    for sheet, row in zip(sheets, rows, strict=True)
                ),
            )
            for number, rows in enumerate(zip(*(sheet[1:] for sheet in sheets), strict=True), 2)
        ]
    except (KeyError, ValueError) as error:
        raise TableError(
            f"the workbooks don't have the published rows and columns ({error})"
        ) from None


def _record(number: int, *row: dict[Any, Any]) -> tuple[str | None, Record]:
    result, rate, test, methods, steps, materials = row
    used = [x for x in METHODS[:-1] if methods[x]]
    facts: dict[str, Any] = {"ghsv_per_h": _value("ghsv_per_h", rate["GHSV_average(h-1)"])}
    low, high = (_value("reaction_k", test[f"temperature_K_{end}"]) for end in ("min", "max"))
    facts |= window(low, high) if low and high else {}
    for step, stem in TIMED_STEPS.items():
        for unit, column in (("k", "temperature"), ("h", "time")):
            facts[f"{stem}_{unit}"] = _value(
                f"{stem}_{unit}", steps[f"{_COLUMN_OF[step]}_{column}"]
            )
    record = Record(
        conversion=float(result["Conversion_average"]),
        method=next(iter(used), None),
        other_methods=tuple(used[1:]),
        materials=tuple(dict.fromkeys(filter(None, map(cell_text, list(materials.values())[1:])))),
        steps=tuple(step for step in STEPS if steps[_COLUMN_OF[step]]),
        **facts,
    )
    quote = "; ".join(map(cell_text, (record.conversion, test["temperature"], rate["GHSV"])))
    evidence = Evidence("row", "", f"row {number}", 0, len(quote), quote, "published tables")
    doubts = () if record.conversion else ("a conversion of 0 here is a misread number",)
    doi = parse_doi(cell_text(result["filename"]).removesuffix(".txt"))
    return doi, replace(record, doubts=doubts, evidence=(evidence,))


def _value(name: str, cell: object) -> float | None:
    with suppress(ValueError):
        if is_possible(name, value := float(cell_text(cell))):
            return value
    return None
