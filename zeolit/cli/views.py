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
    _show(_table(rows[0], (row.values() for row in rows)), squeeze=len(rows[0]) < 6)


def show_records(rows: list[Row]) -> None:
    """A few rows with many keys, a line for each key."""
    for row in rows:
        (_, title), *facts = row.items()
        _show(_table((title, ""), ((key.replace("_", " "), value) for key, value in facts)))


def show_downloads(rows: list[Row]) -> None:
    """How many files each source has, and where."""
    counts = Counter((r["source"], r["status"], str(Path(r["file"]).parent)) for r in rows)
    lines = ((*group, count) for group, count in counts.items())
    _show(_table(("source", "status", "folder", "files"), lines))


def show_predictions(rows: list[Row]) -> None:
    """Every element for a few structures; a line each for many."""
    if len(rows) > _DETAILED_PREDICTIONS:
        header = "name", "likely elements (probability ≥ 0.5)", "nearest", "distance (Å)"
        lines = ((r["name"], _likely(r), r["nearest"], r["nearest_distance"]) for r in rows)
        _show(_table(header, lines))
        return
    for row in rows:
        _show(Text(printable(row["name"]), "bold"))
        scores = (
            (name, f"{row[name]:.2f}", _bar(row[name]), f"{row[f'{name}_agreement']:.0%}")
            for name in _ranked(row)
        )
        _show(_table(("element", "probability", "", "agreement"), scores))
        known = (
            (
                *(x[key] for key in ("framework", "distance", "elements", "papers")),
                Text("\n").join(Text(printable(doi)) for doi in x["dois"]),
            )
            for x in row["neighbours"]
        )
        _show(_table(("nearest", "distance (Å)", "made with", "papers", "for example"), known))
    _show(Text(f"All papers on a framework: zeolit audit {rows[0]['nearest']}", "dim"))


def show_labels(rows: list[Row]) -> None:
    """The sums for one framework; a line each for several."""
    frameworks: dict[str, list[Row]] = {}
    for row in rows:
        frameworks.setdefault(row["framework"], []).append(row)
    if len(frameworks) == 1:
        header = "framework", "element", "label", "fraction", "95% interval", "recipes", "papers"
        _show(_table(header, map(_label_line, rows)))
        return
    lines = (
        (code, _made_with(own), own[0]["recipes"], own[0]["papers"])
        for code, own in frameworks.items()
    )
    _show(_table(("framework", "made with", "recipes", "papers"), lines))


def show_audit(rows: list[Row]) -> None:
    """A line for each paper, with its address."""
    by_element = rows[0]["verdict"] is not None
    header = ("verdict", "recipes") if by_element else ("elements", "recipes")
    lines = (
        (
            row["verdict"] if by_element else list(row["elements"]),
            f"{row['with_element']} of {row['recipes']}" if by_element else row["recipes"],
            Text(row["url"], f"link {row['url']}") if row["url"] else "no DOI",
            row["evidence"],
        )
        for row in rows
    )
    _show(_table((*header, "paper", "evidence"), lines))


def _ranked(row: Row) -> list[str]:
    return sorted((key for key in row if f"{key}_agreement" in row), key=lambda key: -row[key])


def _likely(row: Row) -> str:
    return "  ".join(f"{name} {row[name]:.2f}" for name in _ranked(row) if row[name] >= 0.5)


def _bar(probability: float) -> Text:
    return Text("█" * round(probability * _BAR_WIDTH), "green" if probability >= 0.5 else "dim")


def _label_line(row: Row) -> tuple[Any, ...]:
    known = row["label"] is not None
    return (
        *(row[key] for key in ("framework", "element", "label", "fraction")),
        f"{row['fraction_low']:.2f}–{row['fraction_high']:.2f}" if known else None,
        f"{row['with_element']} of {row['recipes']}",
        f"{row['papers_with_element']} of {row['papers']}",
    )


def _made_with(rows: list[Row]) -> str | None:
    if rows[0]["label"] is None:
        return None
    labelled = sorted((row for row in rows if row["label"]), key=lambda row: -row["fraction"])
    return "  ".join(f"{row['element']} {row['fraction']:.0%}" for row in labelled)


def _table(header: Iterable[str], lines: Iterable[Iterable[Any]]) -> Table:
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


def _show(content: Table | Text, squeeze: bool = True) -> None:
    """Unless `squeeze`, a wide table runs past the screen's edge and keeps its numbers whole."""
    console = Console()
    Console(width=console.width if squeeze and console.is_terminal else 10**6).print(content)
