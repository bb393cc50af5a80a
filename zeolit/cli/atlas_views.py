"""The atlas's tables, for a person at a terminal."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

from zeolit.cli.views import make_table, show, show_table
from zeolit.rows import Row


def show_estimates(rows: list[Row]) -> None:
    """A structure's line names the site that contributes most."""
    if "site" in rows[0]:
        keys = "name", "site", "multiplicity", "x", "y", "z", "contribution", "predicted"
        show_table([{key: row[key] for key in keys} for row in rows])
        return
    header = "name", rows[0]["property"], "uncertainty", "in domain", "highest site"
    lines = ((r["name"], r["predicted"], r["uncertainty"], r["in_domain"], _top(r)) for r in rows)
    show(make_table(header, lines))


def show_precedents(rows: list[Row]) -> None:
    """Sites with no precedent stand out."""
    lines = (
        (
            *(row["name"], row["site"], row["multiplicity"]),
            f"{row['precedent']} site {row['precedent_site']}",
            row["distance"],
            f"{row['novelty']:.0%}",
            "" if row["has_precedent"] else Text("no precedent", "yellow"),
        )
        for row in rows
    )
    show(make_table(("name", "site", "atoms", "closest known", "distance", "novelty", ""), lines))


def show_curves(rows: list[Row]) -> None:
    """A line for each descriptor, and a column for each size."""
    sizes = dict.fromkeys(str(row["structures"]) for row in rows)
    by_descriptor = groupby(rows, itemgetter("descriptor"))
    lines = ([name, *(row["mae"] for row in own)] for name, own in by_descriptor)
    show(make_table(("error, by structures", *sizes), lines))


def _top(row: Row) -> str | None:
    if row["predicted"] is None:
        return None
    site = max(row["sites"], key=itemgetter("contribution"))
    return f"{site['site']}: {site['contribution']:.3f}"
