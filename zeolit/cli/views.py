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
from zeolit.rows import Row


def show_table(rows: list[Row]) -> None:
    """Any rows, a column for each key."""
    show(make_table(rows[0], (row.values() for row in rows)), squeeze=len(rows[0]) < 6)


def show_topology(rows: list[Row]) -> None:
    """Each structure's facts, and then its sites."""
    for row in rows:
        net = row["topology"]
        facts = {key.replace("_", " "): x for key, x in net.items() if key != "sites"}
        for key in ("rings per t atom", "units"):
            facts[key] = ", ".join(f"{name}: {x:.2f}" for name, x in facts[key].items() if x)
        show(make_table((row["name"], ""), facts.items()))
        columns = "multiplicity", "coordination_sequence", "vertex_symbol"
        sites = ([site[key] for key in columns] for site in net["sites"])
        show(make_table(("atoms", "coordination sequence", "vertex symbol"), sites))


def show_classical(rows: list[Row]) -> None:
    """A line for each site."""
    columns = "site", "multiplicity", "distances", "angles", "rings", "king_rings"
    lines = ([r["name"], *(site[key] for key in columns)] for r in rows for site in r["classical"])
    header = "name", "site", "atoms", "T–T, Å", "T–O–T, °", "rings of 3 to 12", "King's rings"
    show(make_table(header, lines), squeeze=False)


def show_identities(rows: list[Row]) -> None:
    """A structure with no code is new."""
    show_table([row | {"framework": row["framework"] or "new"} for row in rows])


def show_downloads(rows: list[Row]) -> None:
    """How many files each source has, and where."""
    counts = Counter((r["source"], r["status"], str(Path(r["file"]).parent)) for r in rows)
    lines = ((*group, count) for group, count in counts.items())
    show(make_table(("source", "status", "folder", "files"), lines))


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
        return f"{len(value)} rows of a weight and {value.shape[1] - 1} values"
    return _text(value.tolist()) if hasattr(value, "tolist") else str(value)


def show(content: Table | Text, squeeze: bool = True) -> None:
    """Unless `squeeze`, a wide table runs past the screen's edge and keeps its numbers whole."""
    console = Console()
    Console(width=console.width if squeeze and console.is_terminal else 10**6).print(content)


def as_lines(texts: list[str], most: int | None = None) -> Text:
    """A cell with a line for each text."""
    shown = texts[:most]
    more = [f"and {len(texts) - len(shown)} more"] * (len(shown) < len(texts))
    return Text("\n".join(map(printable, shown + more)))
