"""Tables about powder patterns, for a person at a terminal."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

from zeolit.cli.messages import printable
from zeolit.cli.views import make_table, show
from zeolit.report.phrases import matched_phases, refined_cell
from zeolit.rows import Row

_ESTIMATED = "pore_size", "a", "b", "c"


def show_matches(rows: list[Row]) -> None:
    """For each pattern, a verdict and then the ranked phases."""
    for file, group in groupby(rows, itemgetter("file")):
        own = list(group)
        show(Text(printable(f"{file}: {matched_phases(own)}"), "bold"))
        header = "framework", "like", "score", "share", "cell, Å and °", "zero, °"
        if own[0]["phase"]:
            show(make_table(header, map(_match, own)))


def show_estimates(rows: list[Row]) -> None:
    """Each value, with its interval if it has one."""
    lines = (
        (row["file"], row["framework"] or "", *(_with_interval(row, key) for key in _ESTIMATED))
        for row in rows
    )
    show(make_table(("file", "known as", "pore size, Å", "a, Å", "b, Å", "c, Å"), lines))


def _match(row: Row) -> tuple[object, ...]:
    named = row["framework"] or "dense", row["phase"], f"{row['score']:.2f}"
    if not row["match"]:
        return *(Text(printable(x), "dim") for x in named), "", "", ""
    return *named, f"{row['share']:.0%}", refined_cell(row), row["zero_shift"]


def _with_interval(row: Row, key: str) -> str:
    low, high = row[f"{key}_low"], row[f"{key}_high"]
    return f"{row[key]:.1f}" + ("" if low == high else f" ({low:.1f}–{high:.1f})")
