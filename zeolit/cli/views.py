"""Tables for a person at a terminal. Cells are `Text`, so a name is never read as markup."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from zeolit.cli.messages import printable
from zeolit.tables import Row

_DETAILED_PREDICTIONS = 4
_BAR_WIDTH = 20


def show_table(rows: list[Row]) -> None:
    """Any rows, a column for each key."""
    show(make_table(rows[0], (row.values() for row in rows)), squeeze=len(rows[0]) < 6)


def show_downloads(rows: list[Row]) -> None:
    """How many files each source has, and where."""
    counts = Counter((r["source"], r["status"], str(Path(r["file"]).parent)) for r in rows)
    lines = ((*group, count) for group, count in counts.items())
    show(make_table(("source", "status", "folder", "files"), lines))


def show_predictions(rows: list[Row]) -> None:
    """Every element for a few structures; a line each for many."""
    if len(rows) > _DETAILED_PREDICTIONS:
        header = "name", "likely elements (probability ≥ 0.5)", "nearest", "distance (Å)"
        lines = ((r["name"], _likely(r), r["nearest"], r["nearest_distance"]) for r in rows)
        show(make_table(header, lines))
        return
    for row in rows:
        show(Text(printable(row["name"]), "bold"))
        scores = (
            (name, f"{row[name]:.2f}", _bar(row[name]), f"{row[f'{name}_agreement']:.0%}")
            for name in _ranked(row)
        )
        show(make_table(("element", "probability", "", "agreement"), scores))
        known = (
            (
                *(x[key] for key in ("framework", "distance", "elements", "papers")),
                Text("\n").join(Text(printable(doi)) for doi in x["dois"]),
            )
            for x in row["neighbours"]
        )
        show(make_table(("nearest", "distance (Å)", "made with", "papers", "for example"), known))
    show(Text(f"All papers on a framework: zeolit audit {rows[0]['nearest']}", "dim"))


def _ranked(row: Row) -> list[str]:
    return sorted((key for key in row if f"{key}_agreement" in row), key=lambda key: -row[key])


def _likely(row: Row) -> str:
    return "  ".join(f"{name} {row[name]:.2f}" for name in _ranked(row) if row[name] >= 0.5)


def _bar(probability: float) -> Text:
    return Text("█" * round(probability * _BAR_WIDTH), "green" if probability >= 0.5 else "dim")


def make_table(header: Iterable[str], lines: Iterable[Iterable[Any]]) -> Table:
    """A table whose cells may be any value of a row."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for name in header:
        table.add_column(Text(printable(name)), overflow="fold")
    for line in lines:
        table.add_row(*(x if isinstance(x, Text) else Text(printable(_text(x))) for x in line))
    return table


def _text(value: Any) -> str:
    if value is None:
        return "unknown"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list):
        return " ".join(map(_text, value))
    if getattr(value, "ndim", 0) == 1 and len(value) > 6:
        return f"{_text(value[:5].tolist())} … {_text(value[-1])}"
    if getattr(value, "ndim", 0) == 2:
        return f"{len(value)} rows of a weight and {value.shape[1] - 1} distances"
    return _text(value.tolist()) if hasattr(value, "tolist") else str(value)


def show(content: Table | Text, squeeze: bool = True) -> None:
    """Unless `squeeze`, a wide table runs past the screen's edge and keeps its numbers whole."""
    console = Console()
    Console(width=console.width if squeeze and console.is_terminal else 10**6).print(content)
