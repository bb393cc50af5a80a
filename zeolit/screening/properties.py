"""The user's table of energies and other properties, to be joined to a screen by name."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from zeolit.errors import TableError
from zeolit.tables import Table, is_unknown, read_table

_NAME_COLUMNS = ("name", "structure", "id", "file", "filename")
_SUFFIX = re.compile(r"(?i)\.(cif|cssr|vasp|(ext)?xyz)(\.(gz|bz2|xz))?$")
# A spreadsheet turns the name 308105 into a number, and 0042 into 42.
_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:\.0)?")


@dataclass(frozen=True)
class Properties:
    """A row for each name."""

    path: Path
    columns: pa.Table
    rows: dict[str, int]
    energy: str | None
    """The column named `energy`, or else the only numeric one with that word in its name."""

    @classmethod
    def read(cls, path: Path) -> "Properties":
        """From CSV, Excel or Parquet."""
        try:
            table = _parquet(path) if path.suffix.lower() == ".parquet" else _spreadsheet(path)
            key = next((name for name in _NAME_COLUMNS if name in table.column_names), None)
            if key is None:
                raise TableError("it has no column 'name'")
            names = [_SUFFIX.sub("", x or "") for x in table[key].cast(pa.string()).to_pylist()]
            rows = {name: row for row, name in enumerate(names) if name}
            if twice := [name for name, count in Counter(names).items() if name and count > 1]:
                raise TableError(f"the name {twice[0]!r} is in two rows")
            numeric = [
                x.name
                for x in table.schema
                if pa.types.is_floating(x.type) or pa.types.is_integer(x.type)
            ]
            if "energy" in table.column_names and "energy" not in numeric:
                raise TableError("its column 'energy' is not numeric")
        except TableError as error:
            raise TableError(f"{path}: {error}") from None
        energies = ["energy"] if "energy" in numeric else [x for x in numeric if "energy" in x]
        return cls(path, table.drop_columns(key), rows, energies[0] if len(energies) == 1 else None)

    def row_of(self, name: str) -> int | None:
        """The row with this name or, failing that, with the same whole number."""
        if name in self.rows or not (number := _WHOLE_NUMBER.fullmatch(name)):
            return self.rows.get(name)
        return self.rows.get(number[1], self.rows.get(f"{number[1]}.0"))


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
    return pa.table({name: _column(table, name) for name in table.columns if name})


def _column(table: Table, name: str) -> pa.Array:
    """Numbers if every cell is one, and otherwise text. An energy has to be numbers."""
    place = table.columns.index(name)
    cells = [row[place] if place < len(row) else "" for _, row in table.rows]
    if name not in _NAME_COLUMNS:
        values = []
        for (number, _), cell in zip(table.rows, cells, strict=True):
            try:
                values.append(table.number({name: cell}, name))
            except TableError as error:
                if "energy" in name and (name == "energy" or any(values)):
                    raise TableError(f"row {number}: {error}") from None
                break
        else:
            return pa.array(values, pa.float64())
    return pa.array([None if is_unknown(cell) else cell for cell in cells], pa.string())
