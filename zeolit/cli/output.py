"""Writing rows as CSV, JSON or Parquet, or handing them to a view for the terminal."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from zeolit.cli.messages import counted, has_failed
from zeolit.cli.options import FILE_FORMATS
from zeolit.resources import replacing
from zeolit.rows import Row, frame_rows, to_frame

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_to_json = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, default=lambda array: array.tolist()
).encode


def chosen_format(style: str | None, file: Path | None) -> str:
    """A file's suffix decides; then `--format`; then whether a person is reading."""
    if file is not None:
        return FILE_FORMATS["." + file.name.lower().rpartition(".")[2]]
    return style or ("table" if sys.stdout.isatty() else "csv")


def write_rows(
    rows: Iterable[Row],
    style: str | None,
    file: Path | None,
    view: str = "show_table",
    unit: str = "rows",
) -> None:
    """Write rows as they come. A file is left as it was if failures leave no row to put in it.

    `view` names the function for a terminal, so that rich loads only when it is needed. It is
    `module.function` within `zeolit.cli`, or just a function of `views`.
    """
    style = chosen_format(style, file)
    streams_to_screen = file is None and style != "table" and sys.stdout.isatty()
    rows = iter(rows) if streams_to_screen else counted(rows, unit)
    first = next(rows, None)
    if first is None:
        if style == "json" and file is None:
            print("[]")
        elif file is not None and not has_failed():
            _write_nothing([], style, file)
        return
    rows = chain([first], rows)
    if style == "table":
        module, _, function = view.rpartition(".")
        getattr(import_module(f"zeolit.cli.{module or 'views'}"), function)(list(rows))
    elif file is not None and style == "parquet":
        _write_parquet(rows, file)
    else:
        with text_destination(file) as stream:
            (_write_json if style == "json" else _write_csv)(rows, stream)


def write_found(
    rows: list[Row], columns: list[str], style: str | None, file: Path | None, view: str
) -> None:
    """`write_rows` where no row is an answer too, which has its header."""
    chosen = chosen_format(style, file)
    if rows or chosen == "table":
        write_rows(rows, style, file, view)
    else:
        _write_nothing(columns, chosen, file)


def _write_nothing(columns: list[str], style: str, file: Path | None) -> None:
    if file is not None and style == "parquet":
        with replacing(file) as scratch:
            to_frame([]).reindex(columns=columns).to_parquet(scratch)
    else:
        with text_destination(file) as stream:
            print("[]" if style == "json" else ",".join(columns), file=stream)


def write_frame(table: "pd.DataFrame", style: str | None, file: Path | None, view: str) -> None:
    """`write_rows` for a DataFrame. A `.png` or `.svg` file gets its figure."""
    if chosen_format(style, file) not in ("png", "svg"):
        write_rows(frame_rows(table), style, file, view)
    elif not table.empty:
        from zeolit.report.figures import plot

        plot(table, file)


@contextmanager
def text_destination(file: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is complete."""
    if file is None:
        yield sys.stdout
        sys.stdout.flush()
        return
    with (
        replacing(file) as scratch,
        scratch.open("w", encoding="utf-8", errors="replace", newline="") as stream,
    ):
        yield stream


def _write_json(rows: Iterable[Row], stream: TextIO) -> None:
    for index, row in enumerate(rows):
        stream.write((",\n" if index else "[\n") + _to_json(row))
    stream.write("\n]\n")


def _write_csv(rows: Iterable[Row], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    for index, row in enumerate(rows):
        if index == 0:
            writer.writerow(map(_cell, row))
        writer.writerow([x if type(x) is float else _cell(x) for x in row.values()])


def _cell(value: Any) -> Any:
    """Lists become JSON. Text that a spreadsheet would run as a formula gets an apostrophe."""
    if isinstance(value, str):
        return ("'" + value if _FORMULA.match(value) else value).replace("\r", " ")
    return value if value is None or isinstance(value, int | float) else _to_json(value)


def _write_parquet(rows: Iterable[Row], file: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    plain = [
        {key: list(x) if getattr(x, "ndim", 0) > 1 else x for key, x in row.items()} for row in rows
    ]
    with replacing(file) as scratch:
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(plain), scratch)
