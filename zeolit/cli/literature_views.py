"""Tables of labels, papers and recipes for a person at a terminal."""

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from zeolit.cli.messages import printable
from zeolit.cli.views import as_lines, make_table, show
from zeolit.report.phrases import conditions, gel, label_state, mined_yield, telling_flips
from zeolit.rows import Row

_PAPERS_NAMED = 5
_QUOTES_SHOWN = 3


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
            _with_quotes(row),
        )
        for row in rows
    )
    show(make_table((*header, "paper", "evidence"), lines))


def show_changes(rows: list[Row]) -> None:
    """A line for each flip."""
    lines = (
        (
            row["framework"],
            row["element"],
            label_state(row["label_before"], row["fraction_before"]),
            label_state(row["label"], row["fraction"]),
            as_lines(row["changed_by"], _PAPERS_NAMED),
        )
        for row in telling_flips(rows)
    )
    show(make_table(("framework", "element", "before", "after", "changed by"), lines))


def show_mined(rows: list[Row]) -> None:
    """A line for each file that was not skipped."""
    lines = [
        (row["file"], row["doi"] or "no DOI", row["status"], mined_yield(row))
        for row in rows
        if row["status"] != "unchanged"
    ]
    if lines:
        show(make_table(("file", "paper", "status", "found"), lines))


def show_recipes(rows: list[Row]) -> None:
    """A line for each recipe."""
    lines = (
        (
            row["id"],
            row["framework"] or row["product"],
            row["elements"] or None,
            row["osda"] or "",
            conditions(row),
            row["doi"] or row["evidence"],
            ", ".join(dict.fromkeys(filter(None, (row["status"], row["decision"])))),
        )
        for row in rows
    )
    show_by_id(("id", "product", "elements", "OSDA", "heated", "paper", "status"), lines)


def show_waiting(rows: list[Row]) -> None:
    """Each recipe with its doubts and its words, for a person to decide on."""
    for row in rows:
        facts = {
            "doubts": as_lines(row["doubts"]),
            "product": " ".join(dict.fromkeys(filter(None, (row["framework"], row["product"])))),
            "elements": row["elements"] or "unknown",
            "gel": gel(row),
            "OSDA": row["osda"],
            "heated": conditions(row),
            "paper": row["doi"],
            "evidence": _with_quotes(row),
        }
        show_by_id((row["id"], ""), (fact for fact in facts.items() if fact[1]))


def show_evidence(rows: list[Row]) -> None:
    """Each sentence or row once, with the values that were read from it."""
    passages: dict[str, list[Row]] = {}
    for row in rows:
        passages.setdefault(row["quote"], []).append(row)
    for quote, own in passages.items():
        show(Text(printable(f"{own[0]['file']}, {own[0]['place']}: “{quote}”")))
        lines = ((x["field"], x["value"], f"{x['start']}–{x['end']}", x["rule"]) for x in own)
        show(make_table(("field", "value", "span", "rule"), lines))


def show_decisions(rows: list[Row]) -> None:
    """A line for each decision."""
    lines = (
        (
            row["id"],
            row["decision"] + " (in no file now)" * (row["found"] is False),
            [row["framework"] or "", *(row["elements"] or ())],
            row["note"] or "",
            row["decided_at"][:10],
        )
        for row in rows
    )
    show_by_id(("id", "decision", "on", "note", "date"), lines)


def show_by_id(header: Iterable[str], lines: Iterable[Iterable[Any]]) -> None:
    """The first column is there to be copied, so it is never folded."""
    table = make_table(header, lines)
    table.columns[0].no_wrap = True
    show(table)


def _with_quotes(row: Row) -> Text:
    quotes = [f"“{quote}”" for quote in row["quotes"] if quote not in row["evidence"]]
    return as_lines([row["evidence"], *quotes], 1 + _QUOTES_SHOWN)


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
