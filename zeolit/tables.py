"""Reading tables as people save them."""

import csv
import io
import math
import re
import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from zeolit.errors import TableError
from zeolit.text import as_text

MAX_TABLE_BYTES = 200 * 2**20
_HEADER_WITHIN_ROWS = 30
_UNKNOWN = {"", "-", "–", "—", "?", "n/a", "#n/a", "n.a.", "nan", "none", "null", "unknown"}
_THOUSANDS_OR_DECIMAL = re.compile(r"-?[1-9]\d{0,2}([,.])\d{3}")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[,.]\d+)?")
_DECIMAL = re.compile(r"(-?\d+([,.])\d+)(?: ?[^\W\d]+| ?°.?)?")
_NUMBER_AND_UNIT = re.compile(r"(.*\d) ?((?:[^\W\d]|°)(?:[^\W\d]| )*)\.?")
PER_HOUR = r"hr? ?\^?[-−⁻][1¹]|(?:(?<!\S)1)?/hr?"
_UNIT = re.compile(
    rf"(?i)°|° ?[cf]|deg ?c|celsius|k|kelvin|[sdhc]|min|hrs?|hours?|days?|weeks?|%|{PER_HOUR}"
)
_SUM = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|mean|average):?")
_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


def is_unknown(cell: str) -> bool:
    """Whether a cell is one of the ways to write "no value". `NA` may be sodium, so it isn't."""
    return cell.lower() in _UNKNOWN


def column_key(name: str) -> str:
    """A column's name in lower case, with `_` between words."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


@dataclass(frozen=True)
class Table:
    """The rows under a header, as text."""

    columns: list[str]
    """In lower case, with `_` between words."""
    rows: list[tuple[int, list[str]]]
    """Each with its number as a spreadsheet shows it."""
    delimiter: str = ""
    """Empty for a workbook."""
    units: dict[str, str] = field(default_factory=dict)
    """By column, if a row of them stands under the header."""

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
        value, unit = self.quantity(record, column) or (None, None)
        if unit and unit != self.units.get(column):
            raise TableError(f"{column} is {record[column]!r}, which is not a plain number")
        return value

    def quantity(self, record: dict[str, str], column: str) -> tuple[float, str | None] | None:
        """The number in a cell, and the unit that follows it or stands under the header."""
        cell = record.get(column, "")
        if is_unknown(cell) or cell == "NA":
            return None
        text = cell.replace("\N{MINUS SIGN}", "-").replace("℃", "°C").replace("º", "°")
        parts = _NUMBER_AND_UNIT.fullmatch(text)
        digits, unit = parts.groups() if parts else (text, self.units.get(column))
        try:
            value = float(self._ungrouped(digits, column).replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise TableError(f"{column} is {cell!r}, which is not a plain number")
        return value, unit

    def _ungrouped(self, digits: str, column: str) -> str:
        """Without marks for thousands. The other cells tell what 1,200 and 1.200 mean."""
        if unclear := _THOUSANDS_OR_DECIMAL.fullmatch(digits):
            mark, decimal = unclear[1], self._decimal_marks[column]
            if not decimal and mark == "." and self.delimiter == ",":
                return digits
            decimal = decimal or set().union(*self._decimal_marks.values())
            if decimal == {mark} or (not decimal and mark == "." and self.delimiter != ";"):
                return digits
            if len(decimal) != 1:
                raise TableError(
                    f"{column} is {digits}, whose {'comma' if mark == ',' else 'point'} may mark "
                    f"decimals or thousands. Write {digits}0 or {digits.replace(mark, '')}"
                )
        grouped = _GROUPED.fullmatch(digits)
        return digits.replace(grouped[1], "") if grouped else digits

    @cached_property
    def _usual_width(self) -> int:
        """More than the header's width if every row ends with a separator."""
        width, rows = Counter(len(cells) for _, cells in self.rows).most_common(1)[0]
        return width if rows == len(self.rows) and rows > 1 else len(self.columns)

    @cached_property
    def _decimal_marks(self) -> dict[str, set[str]]:
        """For each column, the marks in its numbers that can't be for thousands."""
        marks = defaultdict(set)
        for _, cells in self.rows:
            for column, cell in zip(self.columns, cells, strict=False):
                number = _DECIMAL.fullmatch(cell)
                if number and not _THOUSANDS_OR_DECIMAL.fullmatch(number[1]):
                    marks[column].add(number[2])
        return marks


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
    readings = workbook_sheets(content) if is_workbook else _dialects(content)
    tables = list(filter(None, (_under_header(*reading, is_header) for reading in readings)))
    if not tables:
        raise TableError(f"no row near the top names the columns. Expected {expected}")
    if is_workbook and len(tables) > 1:
        raise TableError(f"{len(tables)} sheets hold such a table; save each as its own file")
    # With the wrong separator, a whole header may pass for one column's name.
    return max(tables, key=lambda table: len(table.columns))


def workbook_sheets(content: bytes) -> Iterator[tuple[Iterator[Sequence[Any]], str]]:
    """The rows of each sheet, with an empty delimiter."""
    from openpyxl.reader.excel import ExcelReader

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which aren't read
            reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
            reader.read()
            parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
            for sheet in reader.wb.worksheets:
                sheet.reset_dimensions()  # Some programs record the wrong size.
                rows = list(map(list, sheet.iter_rows(values_only=True)))
                _fill_merged(rows, reader.archive.read(parts[sheet.title]))
                yield iter(rows), ""
    except Exception as error:  # openpyxl raises whatever the zip or XML parser does.
        raise TableError(
            f"not a readable .xlsx workbook ({error}). Save it as .xlsx or .csv"
        ) from None


def _fill_merged(rows: list[list[Any]], sheet_xml: bytes) -> None:
    """A DOI merged over a paper's rows belongs to each. openpyxl's fast mode leaves merges out."""
    from openpyxl.utils import range_boundaries

    for merge in re.findall(rb"""mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""", sheet_xml):
        column, top, _, bottom = range_boundaries(merge.decode())
        block = rows[top - 1 : bottom]
        for row in block:
            row += [None] * (column - len(row))
            row[column - 1] = block[0][column - 1]


def _dialects(content: bytes) -> Iterator[tuple[Iterator[Sequence[Any]], str]]:
    text = as_text(content) or ""
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline="")
        yield _whole_rows(csv.reader(lines, delimiter=delimiter, skipinitialspace=True)), delimiter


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
    rows: Iterator[Sequence[Any]], delimiter: str, is_header: Callable[[set[str]], bool]
) -> Table | None:
    numbered = ((number, [cell_text(cell) for cell in row]) for number, row in enumerate(rows, 1))
    filled = ((number, cells) for number, cells in numbered if any(cells))
    for _, header in islice(filled, _HEADER_WITHIN_ROWS):
        columns = list(map(column_key, header))
        if is_header(set(columns)):
            if twice := [name for name, times in Counter(columns).items() if name and times > 1]:
                raise TableError(f"the column {twice[0]!r} appears twice")
            body = [row for row in filled if row[1] != header and not _is_remark(row[1])]
            first = zip(columns, body[0][1] if body else [], header, strict=False)
            units = {
                column: cell.strip("()[]")
                for column, cell, name in first
                if not is_unknown(cell) and cell != name
            }
            if units and all(map(_UNIT.fullmatch, units.values())):
                return Table(columns, body[1:], delimiter, units)
            return Table(columns, body, delimiter)
    return None


def _is_remark(cells: list[str]) -> bool:
    """A comment, the fence of a Markdown block, a row of dashes, or one of sums."""
    if cells[0].startswith(("# ", "```")) or all(is_unknown(cell.strip("-")) for cell in cells):
        return True
    first, *rest = filter(None, cells)
    return bool(_SUM.fullmatch(first)) and not any(cell[0].isalpha() for cell in rest)


def cell_text(cell: Any) -> str:
    """With single, plain spaces, and without characters that don't print."""
    text = "" if cell is None else str(cell)
    if isinstance(cell, float):
        return text + "0" * bool(_THOUSANDS_OR_DECIMAL.fullmatch(text))  # Its point is decimal.
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _NOT_TEXT.sub("", text))
    return " ".join(text.split())
