"""Tables of labels, papers and recipes for a person at a terminal."""

from typing import Any

from rich.text import Text

from zeolit.cli.views import make_table, show
from zeolit.tables import Row


def show_records(rows: list[Row]) -> None:
    """A few rows with many keys, a line for each key."""
    for row in rows:
        (_, title), *facts = row.items()
        show(make_table((title, ""), ((key.replace("_", " "), value) for key, value in facts)))


def show_labels(rows: list[Row]) -> None:
    """The sums for one framework; a line each for several."""
    frameworks: dict[str, list[Row]] = {}
    for row in rows:
        frameworks.setdefault(row["framework"], []).append(row)
    if len(frameworks) == 1:
        header = "framework", "element", "label", "fraction", "95% interval", "recipes", "papers"
        show(make_table(header, map(_label_line, rows)))
        return
    lines = (
        (code, _made_with(own), own[0]["recipes"], own[0]["papers"])
        for code, own in frameworks.items()
    )
    show(make_table(("framework", "made with", "recipes", "papers"), lines))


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
    show(make_table((*header, "paper", "evidence"), lines))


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
