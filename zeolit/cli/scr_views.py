"""Tables of SCR records and routes, for a person at a terminal."""

from pathlib import Path

from zeolit.cli.literature_views import show_by_id
from zeolit.cli.views import as_lines, make_table, show
from zeolit.rows import Row

_SIGNS = {"at least": "≥ ", "at most": "≤ "}


def show_records(rows: list[Row]) -> None:
    """A line for each result."""
    lines = ((Path(x["file"]).name, x["catalyst"], _result(x), _test(x), _made(x)) for x in rows)
    show(make_table(("file", "catalyst", "result", "test", "preparation"), lines))


def show_stored(rows: list[Row]) -> None:
    """Each record with its words."""
    for row in rows:
        facts = {
            "doubts": as_lines(row["doubts"]),
            "catalyst": row["catalyst"],
            "result": _result(row),
            "test": _test(row),
            "materials": ", ".join(row["materials"]),
            "preparation": _made(row),
            "paper": row["doi"],
            "evidence": as_lines([row["evidence"], *(f"“{x}”" for x in row["quotes"])], 4),
        }
        status = ", ".join(dict.fromkeys(filter(None, (row["status"], row["decision"]))))
        show_by_id((row["id"], status), (fact for fact in facts.items() if fact[1]))


def show_routes(rows: list[Row]) -> None:
    """A line for each route, with its paper or its precedents."""
    lines = (
        (
            f"{x['value']:.0%}" + (f" ({x['low']:.0%}–{x['high']:.0%})" if x["high"] else ""),
            as_lines(x["materials"]),
            as_lines([_made(x), " ".join(x["steps"])]),
            _test(x),
            as_lines([y["doi"] or "no DOI" for y in x["precedents"] or [x]]),
        )
        for x in rows
    )
    first = f"{rows[0]['basis']} {rows[0]['target']}"
    last = "precedents" if rows[0]["precedents"] else "paper"
    show(make_table((first, "materials", "preparation", "test", last), lines))


def _result(row: Row) -> str:
    return ", ".join(
        f"{key} {_SIGNS.get(row[f'{key}_bound'], '')}{100 * row[key]:g}%"
        for key in ("conversion", "selectivity")
        if row[key] is not None
    )


def _test(row: Row) -> str:
    ends = [row.get(f"reaction_{end}_k") or row["reaction_k"] for end in ("min", "max")]
    parts = ["–".join(dict.fromkeys(f"{x:.0f}" for x in ends)) + " K"] if ends[0] else []
    units = {"ghsv_per_h": "1/h", "whsv_ml_per_g_h": "mL/(g·h)"}
    parts += [f"{row[key]:,.0f} {unit}" for key, unit in units.items() if row[key]]
    return ", ".join([*parts, *row.get("exposures", ())])


def _made(row: Row) -> str:
    parts = [row["method"]] if row["method"] else []
    for stem, verb in (("ageing", "aged"), ("drying", "dried"), ("calcination", "calcined")):
        values = [
            f"{row[f'{stem}_{x.lower()}']:.4g} {x}" for x in "Kh" if row[f"{stem}_{x.lower()}"]
        ]
        parts += [f"{verb} {' '.join(values)}"] * bool(values)
    return ", ".join(parts)
