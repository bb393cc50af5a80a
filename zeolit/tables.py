"""Reading tables as people save them, and handing tables back as DataFrames."""

import csv
import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zeolit.errors import TableError

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]

MAX_TABLE_BYTES = 200 * 2**20
_HEADER_WITHIN_ROWS = 30
_UNKNOWN = {"", "-", "–", "—", "?", "n/a", "#n/a", "n.a.", "nan", "none", "null", "unknown"}
_THOUSANDS_OR_DECIMAL = re.compile(r"-?[1-9]\d{0,2},\d{3}")


def to_frame(rows: Iterable[Row]) -> "pd.DataFrame":
    """Rows as a DataFrame. pandas loads only here, so commands that print rows start faster."""
    import pandas as pd

    return pd.DataFrame(list(rows))


def is_unknown(cell: str) -> bool:
    """Whether a cell is one of the ways to write "no value". `NA` may be sodium, so it isn't."""
    return cell.lower() in _UNKNOWN


@dataclass(frozen=True)
class Table:
    """The rows under a header, as text."""

    columns: list[str]
    """In lower case, with `_` between words."""
    rows: list[tuple[int, list[str]]]
    """Each with its number as a spreadsheet shows it."""

    def record(self, cells: list[str]) -> dict[str, str]:
        """One row by column name."""
        if len(cells) > len(self.columns) and (
            any(cells[len(self.columns) :]) or len(cells) > self._usual_width
        ):
            raise TableError(
                f"it has {len(cells)} cells but the header has {len(self.columns)}. "
                "Put quotes around a value that holds the separator"
            )
        return dict(zip(self.columns, cells + [""] * len(self.columns), strict=False))

    def number(self, record: dict[str, str], column: str) -> float | None:
        """The number in a cell, or None for an empty one."""
        cell = record.get(column, "")
        if is_unknown(cell) or cell == "NA":
            return None
        if _THOUSANDS_OR_DECIMAL.fullmatch(cell) and not self._has_decimal_commas:
            raise TableError(f"{column} is {cell}, whose comma may mark decimals or thousands")
        try:
            value = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise TableError(f"{column} is {cell!r}, which is not a plain number")
        return value

    @cached_property
    def _usual_width(self) -> int:
        """More than the header's width if every row ends with a separator."""
        width, rows = Counter(len(cells) for _, cells in self.rows).most_common(1)[0]
        return width if rows == len(self.rows) and rows > 1 else len(self.columns)

    @cached_property
    def _has_decimal_commas(self) -> bool:
        cells = (cell for _, row in self.rows for cell in row if re.fullmatch(r"-?\d+,\d+", cell))
        return any(not _THOUSANDS_OR_DECIMAL.fullmatch(cell) for cell in cells)


def read_table(path: Path, is_header: Callable[[set[str]], bool], expected: str) -> Table:
    """A CSV or Excel table, from the first row whose column names `is_header` accepts."""
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise TableError(f"it is larger than the limit of {MAX_TABLE_BYTES >> 20} MiB")
        content = path.read_bytes()
    except OSError as error:
        raise TableError(f"can't be read: {error.strerror}") from None
    if not content.strip():
        raise TableError("the file is empty")
    is_workbook = path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods")
    readings = _sheets(content) if is_workbook else _dialects(content)
    tables = list(filter(None, (_under_header(rows, is_header) for rows in readings)))
    if not tables:
        raise TableError(f"no row near the top names the columns. Expected {expected}")
    if is_workbook and len(tables) > 1:
        raise TableError(f"{len(tables)} sheets hold such a table; save each as its own file")
    return tables[0]


def _sheets(content: bytes) -> Iterator[Iterator[Sequence[Any]]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which aren't read
            workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Some programs record the wrong size.
                yield iter(list(sheet.iter_rows(values_only=True)))
    except Exception as error:  # openpyxl raises whatever the zip or XML parser does.
        raise TableError(
            f"not a readable .xlsx workbook ({error}). Save it as .xlsx or .csv"
        ) from None


def _dialects(content: bytes) -> Iterator[Iterator[Sequence[Any]]]:
    from charset_normalizer import from_bytes

    text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=9).best())
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline="")
        yield _whole_rows(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))


def _whole_rows(reader: Any) -> Iterator[list[str]]:
    """A quote that is never closed would swallow the rows after it without a word."""
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and _swallows_rows(cells, reader.dialect.delimiter):
                raise csv.Error("a quote is not closed")
            yield cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise TableError(f"line {start} is not valid CSV: {error}") from None


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    lines = max(cells, key=len).splitlines()[1:]
    return len(lines) > 0 and all(line.count(delimiter) >= 2 for line in lines if line)


def _under_header(
    rows: Iterator[Sequence[Any]], is_header: Callable[[set[str]], bool]
) -> Table | None:
    numbered = ((number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1))
    filled = ((number, cells) for number, cells in numbered if any(cells))
    for _, header in islice(filled, _HEADER_WITHIN_ROWS):
        columns = [re.sub(r"[\W_]+", "_", name.lower()).strip("_") for name in header]
        if is_header(set(columns)):
            if twice := [name for name, times in Counter(columns).items() if name and times > 1]:
                raise TableError(f"the column {twice[0]!r} appears twice")
            body = [row for row in filled if row[1] != header and not row[1][0].startswith("# ")]
            return Table(columns, body)
    return None


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip().strip("\ufeff\u200b")
