"""The user's table of energies and other properties, to be joined to structures by name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from zeolit.errors import TableError
from zeolit.tables import Table, column_key, is_unknown, read_table
from zeolit.text import some_of

_ALWAYS_TEXT = "name", "structure", "id", "file", "filename"
_NAME_COLUMNS = (*_ALWAYS_TEXT, "framework", "iza_code", "code")
_SUFFIX = re.compile(r"(?i)\.(cif|cssr|vasp|(ext)?xyz)(\.(gz|bz2|xz))?$")
# A spreadsheet turns the name 308105 into a number, and 0042 into 42.
_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:\.0)?")


@dataclass(frozen=True)
class Properties:
    """A row for each name."""

    path: Path | str
    columns: pa.Table
    rows: dict[str, int]

    @classmethod
    def read(cls, path: Path, wanted: Sequence[str] = ()) -> "Properties":
        """From CSV, Excel or Parquet. Its column of names is the one with most `wanted`."""
        try:
            table = _parquet(path) if path.suffix.lower() == ".parquet" else _spreadsheet(path)
        except TableError as error:
            raise TableError(f"{path}: {error}") from None
        return cls._checked(path, table, wanted)

    @classmethod
    def of(cls, names: Sequence[Any], values: Sequence[Any], wanted: Sequence[str]) -> "Properties":
        """From values in memory, which go under `value`."""
        try:
            numbers = pa.array([None if x is None else float(x) for x in values], pa.float64())
        except (TypeError, ValueError) as error:
            raise TableError(f"the values must be numbers: {error}") from None
        table = pa.table({"name": pa.array(map(str, names), pa.string()), "value": numbers})
        return cls._checked("the values", table, wanted)

    @classmethod
    def _checked(cls, path: Path | str, table: pa.Table, wanted: Sequence[str]) -> "Properties":
        readings = []
        for key in (name for name in _NAME_COLUMNS if name in table.column_names):
            names = [_SUFFIX.sub("", x or "") for x in table[key].cast(pa.string()).to_pylist()]
            rows = {name: row for row, name in enumerate(names) if name}
            readings.append((cls(path, table.drop_columns(key), rows), names))
        if not readings:
            raise TableError(f"{path}: it has no column 'name'")
        found, names = min(readings, key=lambda pair: len(pair[0]._lacking(wanted)))
        if twice := [name for name, count in Counter(names).items() if name and count > 1]:
            others = found.mismatch(wanted, found._lacking(wanted)) if wanted else ""
            raise TableError(
                f"{path}: names in two rows or more: {some_of(twice)}. {others}".strip()
            )
        if "energy" in table.column_names and "energy" not in found.numeric:
            raise TableError(f"{path}: its column 'energy' is not numeric")
        return found

    @property
    def numeric(self) -> list[str]:
        """The columns that hold numbers."""
        kinds = pa.types.is_floating, pa.types.is_integer
        return [x.name for x in self.columns.schema if any(test(x.type) for test in kinds)]

    @property
    def energy(self) -> str | None:
        """The column named `energy`, or else the only numeric one with that word in its name."""
        named = [x for x in self.numeric if "energy" in x]
        return "energy" if "energy" in named else named[0] if len(named) == 1 else None

    def numeric_column(self, name: str | None) -> str:
        """The column with this name; without one, the energy or the only column of numbers."""
        others = [x for x in self.columns.column_names if x not in _NAME_COLUMNS]
        numeric = [x for x in self.numeric if x in others]
        if name is None:
            # A column of numbers with one bad cell is text, and mustn't hand its place to another.
            chosen = self.energy or (others[0] if len(others) == 1 else None)
        else:
            chosen = next((x for x in others if column_key(x) == column_key(name)), None)
        if chosen is None:
            fault = "name the column to learn" if name is None else f"it has no column {name!r}"
            raise TableError(f"{self.path}: {fault}. Those of numbers are: {some_of(numeric)}")
        if chosen not in numeric:
            cause = (self.columns.schema.field(chosen).metadata or {}).get(b"fault", b"").decode()
            raise TableError(f"{self.path}: {cause or f'its column {chosen!r} is not numeric'}")
        return str(chosen)

    def row_of(self, name: str) -> int | None:
        """The row with this name or, failing that, with the same whole number or letters."""
        if name in self.rows:
            return self.rows[name]
        if number := _WHOLE_NUMBER.fullmatch(name):
            return self.rows.get(number[1], self.rows.get(f"{number[1]}.0"))
        return self._loosely.get(_loose(name))

    def mismatch(self, names: Sequence[str], missing: Sequence[str]) -> str:
        """In words: the structures that lack a value, and the rows that are no structure's."""
        used = set(map(self.row_of, names))
        extra = [name for name in self.rows if self.rows[name] not in used]
        lists = (("No value for", missing), ("No structure for", extra))
        return " ".join(f"{words} {some_of(listed)}." for words, listed in lists if listed)

    def _lacking(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if self.row_of(name) is None]

    @cached_property
    def _loosely(self) -> dict[str, int]:
        uses = Counter(map(_loose, self.rows))
        return {_loose(name): row for name, row in self.rows.items() if uses[_loose(name)] == 1}


def _loose(name: str) -> str:
    """Without case, and without the mark of `*BEA` or `-CLO`. macOS decomposes accents."""
    return unicodedata.normalize("NFC", name).casefold().lstrip("*-'")


def _parquet(path: Path) -> pa.Table:
    try:
        with pq.ParquetFile(path) as file:
            table = file.read()
    except (OSError, pa.ArrowException) as error:
        raise TableError(f"can't be read as Parquet: {error}") from None
    return table.rename_columns([name.lower() for name in table.column_names])


def _spreadsheet(path: Path) -> pa.Table:
    table = read_table(
        path,
        lambda names: len(names) > 1 and not names.isdisjoint(_NAME_COLUMNS),
        "'name' and others",
    )
    for number, cells in table.rows:
        try:
            table.record(cells)
        except TableError as error:
            raise TableError(f"row {number}: {error}") from None
    fields, arrays = zip(*(_column(table, name) for name in table.columns if name), strict=True)
    return pa.table(arrays, schema=pa.schema(fields))


def _column(table: Table, name: str) -> tuple[pa.Field, pa.Array]:
    """Numbers if every cell is one, and otherwise text, with why. An energy has to be numbers."""
    place, fault = table.columns.index(name), ""
    cells = [row[place] if place < len(row) else "" for _, row in table.rows]
    if name not in _ALWAYS_TEXT:
        values = []
        for (number, _), cell in zip(table.rows, cells, strict=True):
            try:
                values.append(table.number({name: cell}, name))
            except TableError as error:
                fault = f"row {number}: {error}"
                if "energy" in name and (name == "energy" or any(values)):
                    raise TableError(fault) from None
                break
        else:
            return pa.field(name, pa.float64()), pa.array(values, pa.float64())
    texts = pa.array([None if is_unknown(cell) else cell for cell in cells], pa.string())
    return pa.field(name, pa.string(), metadata={"fault": fault}), texts
